import type { JSX } from "preact";
import { Fight } from "../combat/fight.tsx";
import type { Keeper } from "../keeper/keeper.ts";
import type { SeeAs } from "../keeper/see-as.ts";
import { viewedSceneId } from "../platform/documents.ts";
import { t } from "../text.ts";
import { Beliefs } from "./beliefs.tsx";
import { Alterations, Contests } from "./contests.tsx";
import { Credentials } from "./credentials.tsx";
import { Duties } from "./duties.tsx";
import { Limits } from "./limits.tsx";
import { Listeners } from "./listeners.tsx";
import { MapSection } from "./map.tsx";
import { Notices } from "./notices.tsx";
import { Parties } from "./parties.tsx";
import { Players } from "./players.tsx";
import { TimelineSection, UndoSection } from "./record.tsx";
import { Scenes } from "./scenes.tsx";
import { Server } from "./server.tsx";
import { Sounds } from "./sounds.tsx";
import { Upkeep } from "./upkeep.tsx";

export function KeeperPanel({ keeper, seeAs }: { keeper: Keeper; seeAs: SeeAs }): JSX.Element {
  const isPlayable = keeper.isReady && keeper.checking === null;
  const standing = keeper.standingOf(viewedSceneId() ?? "");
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
      {isPlayable && <Listeners keeper={keeper} />}
      {!keeper.isOtherWorld && <Scenes keeper={keeper} />}
      {isPlayable && (
        <>
          <Limits />
          <UndoSection keeper={keeper} />
          <Players keeper={keeper} seeAs={seeAs} />
          <Fight keeper={keeper} />
          <Contests keeper={keeper} />
          {canvas.ready && standing.is === "protected" && (
            <>
              <Sounds keeper={keeper} stage={standing.protection.id} />
              <MapSection keeper={keeper} stage={standing.protection.id} />
              <Beliefs keeper={keeper} stage={standing.protection.id} />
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
