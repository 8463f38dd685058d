import { watchPointer } from "../client/page/stray-presses.ts";
import { registerSettings } from "./basics/settings.ts";
import { adaptTracker } from "./combat/controls.ts";
import { onOwnSiteFound } from "./connection/address.ts";
import { searchOwnSite } from "./connection/diagnosis.ts";
import { keepersAnnouncements, keepersCard } from "./contests/keepers-card.tsx";
import { addKeepersControls } from "./contests/keepers-controls.tsx";
import { playersCard } from "./contests/players-card.tsx";
import { addPlayersControls } from "./contests/players-controls.tsx";
import { watchGameSystem } from "./keeper/game-system.ts";
import { Keeper } from "./keeper/keeper.ts";
import { KeeperPanel } from "./keeper/panel/keeper-panel.tsx";
import { drawBeliefMarkers } from "./keeper/play/belief-markers.ts";
import { SeeAs } from "./keeper/play/see-as.ts";
import { announceProtected } from "./keeper/transfer/announce-protected.ts";
import { handOverSheets } from "./keeper/vault-sync/sheet-hand-over.ts";
import { registerWallSheet } from "./keeper/walls/wall-sheet.tsx";
import { showSpeechBubbles } from "./platform/canvas/bubbles.ts";
import { announceNotifications } from "./platform/page.ts";
import { registerTab } from "./platform/sidebar-tab.ts";
import { DragPreview } from "./player/drag-preview.ts";
import { guardAliases } from "./player/outbound.ts";
import { PlayerBanner, PlayerPanel } from "./player/panel/player-panel.tsx";
import { lendPlaceholderActor } from "./player/placeholder-actor.ts";
import { Player } from "./player/player.ts";
import { reloadAfterTransfers } from "./player/reloading.ts";
import { Announcements } from "./ui/announcements.tsx";
import { watchFocus } from "./ui/focus.ts";
import { Screen } from "./ui/screen.ts";
import { registerFolds } from "./ui/section.tsx";

const screen = new Screen();
let user: Keeper | Player | undefined;

Hooks.once("init", () => {
  const connect = (): void => user?.connect();
  registerSettings(connect);
  onOwnSiteFound(connect);
  // Begun early, so that the first connection usually goes to the right place.
  void searchOwnSite();
  registerFolds();
  registerTab(screen);
  screen.watchChat();
  watchFocus();
  watchPointer();
  registerWallSheet();
});

Hooks.once("ready", () => {
  announceNotifications();
  if (game.user.isGM) {
    const keeper: Keeper = (user = new Keeper(() => {
      screen.changed();
      keeper.fights.changed();
      reviewSheets();
      reviewGameSystem();
      reviewProtected();
    }));
    const reviewGameSystem = watchGameSystem(keeper);
    const reviewSheets = handOverSheets(keeper);
    const reviewProtected = announceProtected(keeper.replica);
    const seeAs = new SeeAs(keeper);
    drawBeliefMarkers(keeper, seeAs);
    addKeepersControls(keeper);
    screen.banner = () => <Announcements lines={keepersAnnouncements(keeper)} />;
    screen.card = (contest) => keepersCard(keeper, contest);
    screen.panel = () => <KeeperPanel keeper={keeper} seeAs={seeAs} />;
  } else {
    const player = (user = new Player(screen.changed));
    screen.panel = () => <PlayerPanel player={player} />;
    screen.banner = () => <PlayerBanner player={player} />;
    screen.card = (contest) => playersCard(player, contest);
    reloadAfterTransfers();
    guardAliases();
    lendPlaceholderActor();
    addPlayersControls(player);
    adaptTracker();
    new DragPreview(player).start();
  }
  showSpeechBubbles();
  user.start();
  for (const hook of [
    "canvasReady",
    "controlToken",
    "targetToken",
    "userConnected",
    "updateUser",
    "createScene",
    "updateScene",
    "deleteScene",
  ]) {
    Hooks.on(hook as "canvasReady", screen.changed);
  }
});
