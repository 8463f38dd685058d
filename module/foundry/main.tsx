import { onOwnSiteFound } from "./address.ts";
import { keepersCard, keepersNews } from "./contests/keepers-card.tsx";
import { startKeepersGestures } from "./contests/keepers-gestures.tsx";
import { playersCard } from "./contests/players-card.tsx";
import { startPlayersGestures } from "./contests/players-gestures.tsx";
import { adaptTracker } from "./combat/controls.ts";
import { markBeliefs } from "./keeper/belief-marks.ts";
import { watchGameSystem } from "./keeper/game-system.ts";
import { Keeper } from "./keeper/keeper.ts";
import { announceProtected } from "./keeper/protected-news.ts";
import { SeeAs } from "./keeper/see-as.ts";
import { handOverSheets } from "./keeper/sheet-hand-over.ts";
import { Announcements } from "./panel/announcements.tsx";
import { KeeperPanel } from "./panel/keeper-panel.tsx";
import { PlayerBanner, PlayerPanel } from "./panel/player-panel.tsx";
import { registerFolds } from "./panel/section.tsx";
import { registerTab } from "./panel/tab.ts";
import { Screen } from "./panel/screen.ts";
import { showSpeechBubbles } from "./platform/bubbles.ts";
import { watchPointer } from "../client/page/stray-presses.ts";
import { watchFocus } from "./platform/focus.ts";
import { DragPreview } from "./player/drag-preview.ts";
import { keepAliasesHere } from "./player/outbound.ts";
import { lendPlaceholderActor } from "./player/placeholder-actor.ts";
import { Player } from "./player/player.ts";
import { reloadAfterTransfers } from "./player/reloading.ts";
import { searchOwnSite } from "./reach.ts";
import { registerSettings } from "./settings.ts";
import { registerWallSheet } from "./walls/wall-sheet.tsx";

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
  // Much of Keyhole's news comes as Foundry's notifications.
  document.querySelector("#notifications:not([aria-live])")?.setAttribute("aria-live", "polite");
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
    const reviewProtected = announceProtected(keeper.shelf);
    const seeAs = new SeeAs(keeper);
    markBeliefs(keeper, seeAs);
    startKeepersGestures(keeper);
    screen.banner = () => <Announcements lines={keepersNews(keeper)} />;
    screen.card = (contest) => keepersCard(keeper, contest);
    screen.panel = () => <KeeperPanel keeper={keeper} seeAs={seeAs} />;
  } else {
    const player = (user = new Player(screen.changed));
    screen.panel = () => <PlayerPanel player={player} />;
    screen.banner = () => <PlayerBanner player={player} />;
    screen.card = (contest) => playersCard(player, contest);
    reloadAfterTransfers();
    keepAliasesHere();
    lendPlaceholderActor();
    startPlayersGestures(player);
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
