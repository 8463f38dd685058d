import type { JSX } from "preact";
import { t } from "../../basics/text.ts";
import { tokenNameOn } from "../../platform/documents.ts";
import { Button } from "../../ui/controls.tsx";
import { ToolSection } from "../../ui/section.tsx";
import { ShowMe, type StageProps } from "./parts.tsx";

export function Beliefs({ connection, stage }: StageProps): JSX.Element | null {
  const nameOf = (id: string): string | undefined => tokenNameOn(stage, id);
  const beliefs = (connection.latest("Beliefs", stage)?.beliefs ?? []).filter(
    ({ npc, investigator }) => nameOf(npc) !== undefined && nameOf(investigator) !== undefined,
  );
  return beliefs.length === 0 ? null : (
    <ToolSection name="npcs">
      <ul>
        {beliefs.map(({ npc, investigator, awareness, at }) => (
          <li>
            <div class="keyhole-row keyhole-spread">
              <span>{t(`belief-${awareness}`, { npc: nameOf(npc)!, name: nameOf(investigator)! })}</span>
              {awareness !== "sees" && <ShowMe at={at} />}
            </div>
          </li>
        ))}
      </ul>
      <p class="keyhole-hint">{t("beliefHint")}</p>
      <Button label={t("calmNpcs")} act={() => connection.command({ kind: "CalmNpcs", stage })} />
    </ToolSection>
  );
}
