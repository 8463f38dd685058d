import type { JSX } from "preact";
import { describeLimit, limitsInForce } from "../self-check/limits.ts";
import { t } from "../text.ts";
import { Section } from "./section.tsx";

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
