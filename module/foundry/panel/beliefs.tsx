import type { JSX } from "preact";
import { sceneMarked } from "../platform/documents.ts";
import { t } from "../text.ts";
import { Button, ShowMe, type StageProps } from "./parts.tsx";
import { Tool } from "./section.tsx";

export function Beliefs({ keeper, stage }: StageProps): JSX.Element | null {
  const nameOf = (id: string): string | undefined => sceneMarked(stage)?.tokens.get(id)?.name;
  const beliefs = (keeper.news.latest("Beliefs", stage)?.beliefs ?? []).filter(
    ({ npc, investigator }) => nameOf(npc) !== undefined && nameOf(investigator) !== undefined,
  );
  return beliefs.length === 0 ? null : (
    <Tool name="npcs">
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
      <Button label={t("calmNpcs")} act={() => keeper.command({ kind: "CalmNpcs", stage })} />
    </Tool>
  );
}
