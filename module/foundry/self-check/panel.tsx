import type { JSX } from "preact";
import { t } from "../basics/text.ts";
import { Section } from "../ui/section.tsx";
import { describeLimit, limitsInForce } from "./limits.ts";
import { PLAYER_ASSUMPTIONS, type Verdicts } from "./player-verdicts.ts";

/** What the last self-check turned off. */
export function Limits(): JSX.Element | null {
  const limits = limitsInForce();
  return limits.length === 0 ? null : (
    <Section name="limits">
      <div class="keyhole-alert" role="status">
        {limits.map((limit) => (
          <p key={limit}>{describeLimit(limit)}</p>
        ))}
      </div>
      <p class="keyhole-hint">{t("limitsHint")}</p>
    </Section>
  );
}

/** What a player's browser says of its own check. */
export function PlayersVerdicts({ verdicts }: { verdicts: Verdicts | undefined }): JSX.Element | null {
  if (verdicts === undefined) return null;
  const failed = PLAYER_ASSUMPTIONS.filter((name) => verdicts[name] === "fail");
  const summary =
    (["no-canvas", "fixture", "waiting"] as const).find((each) => Object.values(verdicts).includes(each)) ?? "pass";
  return (
    <div class="keyhole-checked" role="status">
      {failed.map((name) => (
        <p key={name} class="keyhole-problem">
          {t(`browserFailed-${name}`)}
        </p>
      ))}
      {failed.length === 0 && <p class="keyhole-hint">{t(`browser-${summary}`)}</p>}
    </div>
  );
}
