// The keeper's soundboard, and how tokens move.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { toFx } from "../../../../geometry/basics/fixed.ts";
import { cueNamed, CUES, type Cue } from "../../../../schemas/wire/cues.ts";
import type { Gait, MakeSound, SoundReport } from "../../../../schemas/wire/messages.ts";
import { inBackground, t, type TextKey } from "../../basics/text.ts";
import { viewedFloor } from "../../platform/documents.ts";
import { Button } from "../../ui/controls.tsx";
import { pick } from "../../ui/pick-on-canvas.ts";
import { ToolSection } from "../../ui/section.tsx";
import type { StageProps } from "./stage.tsx";

const GAITS: readonly Gait[] = ["silent", "sneaking", "normal", "loud"];

function Report({ report: { cue: name, hearers } }: { report: SoundReport }): JSX.Element {
  const cue = t(`sound-${cueNamed(name)}`);
  return (
    <div class="keyhole-card keyhole-unseen">
      <p>{t(hearers.length > 0 ? "heardLast" : "heardByNobody", { cue })}</p>
      {hearers.map((hearer) => (
        <p>
          {t(hearer.noticed ? "hearerNoticed" : "hearerMissed", {
            name: hearer.name,
            level: t(`loudness-${hearer.level}` as TextKey),
          })}
        </p>
      ))}
    </div>
  );
}

function GaitOfSelected({ connection, stage }: StageProps): JSX.Element | null {
  const selected = canvas.tokens!.controlled.map(({ document }) => document);
  const chosen = connection.latest("Gaits", stage)?.gaits ?? [];
  const gaits = new Set(
    selected.map(({ id, hidden }) => chosen.find(({ token }) => token === id)?.gait ?? (hidden ? "silent" : "normal")),
  );
  const choose = (gait: string): void =>
    inBackground(
      connection.command({ kind: "SetGait", stage, tokens: selected.map(({ id }) => id!), gait: gait as Gait }),
    );
  return selected.length === 0 ? null : (
    <label class="keyhole-row">
      <span>{t("gaitOfSelected")}</span>
      <select value={gaits.size > 1 ? "" : [...gaits][0]} onChange={({ currentTarget }) => choose(currentTarget.value)}>
        {gaits.size > 1 && <option value="">{t("gaitMixed")}</option>}
        {GAITS.map((gait) => (
          <option value={gait}>{t(`ownGait-${gait}`)}</option>
        ))}
      </select>
    </label>
  );
}

export function Sounds({ connection, stage }: StageProps): JSX.Element {
  const [cue, setCue] = useState<Cue>("knock");
  const [token] = canvas.tokens!.controlled;
  const report = connection.latest("SoundReport");
  const make = (source: Pick<MakeSound, "token" | "at" | "level">): Promise<unknown> =>
    connection.command({ kind: "MakeSound", stage, cue, radius: toFx(CUES[cue] * canvas.scene!.grid.size), ...source });
  const makeAtPlace = async (): Promise<void> => {
    const picked = await pick("place", t("soundPick"));
    if (picked) await make({ token: "", at: picked.to, level: viewedFloor().level ?? "" });
  };
  return (
    <ToolSection name="sounds">
      <label class="keyhole-row">
        <span>{t("cue")}</span>
        <select value={cue} onChange={({ currentTarget }) => setCue(currentTarget.value as Cue)}>
          {Object.entries(CUES).map(([name, squares]) => (
            <option value={name}>{t("soundReach", { cue: t(`sound-${name as Cue}`), count: squares })}</option>
          ))}
        </select>
      </label>
      <div class="keyhole-buttons">
        <Button label={t("soundFromToken")} act={() => make({ token: token!.id })} disabled={!token} />
        <Button label={t("soundAtPlace")} act={makeAtPlace} />
      </div>
      <div role="status" aria-label={t("heardBy")}>
        {report && <Report report={report} />}
      </div>
      <GaitOfSelected connection={connection} stage={stage} />
    </ToolSection>
  );
}
