import type { JSX } from "preact";
import { t } from "../../basics/text.ts";
import { FightSection } from "../../combat/keepers-section.tsx";
import { Alterations, Contests } from "../../contests/keepers-section.tsx";
import { viewedSceneId } from "../../platform/documents.ts";
import { Limits } from "../../self-check/panel.tsx";
import type { Keeper } from "../keeper.ts";
import type { SeeAs } from "../play/see-as.ts";
import { Beliefs } from "./beliefs.tsx";
import { Credentials } from "./credentials.tsx";
import { Duties } from "./duties.tsx";
import { Listenings } from "./listenings.tsx";
import { MapSection } from "./map.tsx";
import { Notices } from "./notices.tsx";
import { Parties } from "./parties.tsx";
import { Players } from "./players.tsx";
import { Scenes } from "./scenes.tsx";
import { Server } from "./server.tsx";
import { Sounds } from "./sounds.tsx";
import { TimelineSection, UndoSection } from "./timeline.tsx";
import { Upkeep } from "./upkeep.tsx";

export function KeeperPanel({ keeper, seeAs }: { keeper: Keeper; seeAs: SeeAs }): JSX.Element {
  const isPlayable = keeper.isReady && keeper.checking === null;
  const status = keeper.statusOf(viewedSceneId() ?? "");
  return (
    <>
      {isPlayable && keeper.table.worldPolicy === "declassified" && (
        <p class="keyhole-alert" role="status">
          {t("policyWarning")}
        </p>
      )}
      <Server keeper={keeper} />
      <Duties keeper={keeper} />
      {isPlayable && <Notices keeper={keeper} />}
      {isPlayable && <Alterations keeper={keeper} />}
      {isPlayable && <Listenings keeper={keeper} />}
      {!keeper.isOtherWorld && <Scenes keeper={keeper} />}
      {isPlayable && (
        <>
          <Limits />
          <UndoSection keeper={keeper} />
          <Players keeper={keeper} seeAs={seeAs} />
          <FightSection keeper={keeper} />
          <Contests keeper={keeper} />
          {canvas.ready && status.is === "protected" && (
            <>
              <Sounds keeper={keeper} stage={status.protection.id} />
              <MapSection keeper={keeper} stage={status.protection.id} />
              <Beliefs keeper={keeper} stage={status.protection.id} />
            </>
          )}
          <Parties keeper={keeper} />
          <TimelineSection keeper={keeper} />
          <Credentials keeper={keeper} />
          <Upkeep keeper={keeper} />
        </>
      )}
    </>
  );
}
