// The keeper's soundboard, and how tokens move.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { toFx } from "../../../../geometry/basics/fixed.ts";
import { cueNamed, CUES, type Cue } from "../../../../schemas/wire/cues.ts";
import type { Gait, MakeSound, SoundReport } from "../../../../schemas/wire/messages.ts";
import { t, type TextKey } from "../../basics/text.ts";
import { viewedFloor } from "../../platform/documents.ts";
import { Button, Menu, type Choices } from "../../ui/controls.tsx";
import { pick } from "../../ui/pick-on-canvas.ts";
import { ToolSection } from "../../ui/section.tsx";
import type { StageProps } from "./parts.tsx";

const GAITS: readonly Gait[] = ["silent", "sneaking", "normal", "loud"];

function Report({ report }: { report: SoundReport }): JSX.Element {
  const [{ hearers }, cue] = [report, t(`sound-${cueNamed(report.cue)}`)];
  return (
    <div class="keyhole-card keyhole-unseen">
      <p>{t(hearers.length > 0 ? "heardLast" : "heardByNobody", { cue })}</p>
      {hearers.map(({ name, level, noticed }) => (
        <p>{t(noticed ? "hearerNoticed" : "hearerMissed", { name, level: t(`loudness-${level}` as TextKey) })}</p>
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
  const choices = GAITS.map((gait): [Gait | "", string] => [gait, t(`ownGait-${gait}`)]);
  if (gaits.size > 1) choices.unshift(["", t("gaitMixed")]);
  const choose = (gait: string): Promise<unknown> =>
    connection.command({ kind: "SetGait", stage, tokens: selected.map(({ id }) => id!), gait: gait as Gait });
  return selected.length === 0 ? null : (
    <Menu label={t("gaitOfSelected")} choices={choices} value={gaits.size > 1 ? "" : [...gaits][0]!} choose={choose} />
  );
}

const cueChoices = (): Choices<Cue> =>
  (Object.keys(CUES) as Cue[]).map((cue) => [cue, t("soundReach", { cue: t(`sound-${cue}`), count: CUES[cue] })]);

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
      <Menu label={t("cue")} choices={cueChoices()} value={cue} choose={setCue} />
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
