import type { JSX } from "preact";
import { t } from "../basics/text.ts";
import { Section } from "../ui/section.tsx";
import { describeLimit, limitsInForce } from "./limits.ts";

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
