// Start-up, in the documented order of hooks.
import { io } from "socket.io-client";
import { renderSidebar } from "./applications/sidebar.ts";
import { registerHelpers } from "./applications/templates.ts";
import { loudness } from "./audio.ts";
import { declareLayers, startCanvas } from "./canvas/canvas.ts";
import { addCombatMembers } from "./documents/combat.ts";
import { takeAsWhole } from "./documents/responses.ts";
import { configureGame, CORE_LISTENERS, game, initializeDocuments } from "./game.ts";
import { defineGlobals } from "./globals.ts";
import { helpers } from "./helpers.ts";
import { Hooks } from "./hooks.ts";
import { loadTranslations } from "./i18n.ts";
import { state } from "./state.ts";
import { extendPrimitives } from "./utils.ts";

async function start({ canvas: drawsCanvas, tab }) {
  // Modules are imported first (https://foundryvtt.wiki/en/development/guides/from-load-to-render).
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  // A test says when the socket comes back.
  const socket = io({ transports: ["websocket"], reconnection: false, auth: { tab } });
  const early = [];
  const hold = (event, ...values) => event in CORE_LISTENERS && early.push([event, values]);
  socket.onAny(hold);
  socket.onAny((event, answer) => event.startsWith("modifyDocument") && takeAsWhole(answer));
  const data = await socket.emitWithAck("world");
  socket.auth = { tab, hasWorld: true };
  Object.assign(state, { world: data.documents, activeUsers: new Set(data.activeUsers) });

  configureGame(socket, data);
  Hooks.callAll("init");
  await loadTranslations(data.packages.filter(({ active }) => active));
  Hooks.callAll("i18nInit");
  initializeDocuments();
  Hooks.callAll("setup");
  await renderSidebar();
  if (drawsCanvas) startCanvas();
  await game.scenes.active?.view();

  // [inferred] Core listens only from here on, and then catches up. No package may count on an earlier moment.
  socket.offAny(hold);
  for (const [event, listener] of Object.entries(CORE_LISTENERS)) {
    if (state.generation >= 14 || event !== "modifyDocumentBatch") socket.on(event, listener);
  }
  for (const [event, values] of early) CORE_LISTENERS[event](...values);
  await Promise.resolve();
  state.ready = true;
  Hooks.callAll("ready");
}

state.generation = standInOptions.generation;
extendPrimitives();
registerHelpers();
defineGlobals();
declareLayers();
addCombatMembers();
window.standIn = Object.assign(helpers, { loudness, ready: start(standInOptions) });
