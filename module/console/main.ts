// Signs the keeper in: by the credential in a demo's link, by one from an earlier pairing, or by pairing now.
import { CONSOLE } from "../../schemas/wire/messages.ts";
import type { Admission } from "../../schemas/wire/packets.ts";
import { KeeperClient } from "../client/connection/keeper-client.ts";
import type { LinkStatus } from "../client/connection/link.ts";
import { socketTo } from "../client/connection/transport.ts";
import { holdNewButtonsIn, ignoreStrayPresses, watchPointer } from "../client/page/stray-presses.ts";
import { ConsolePage } from "./console-page.ts";
import { byId } from "./page/dom.ts";
import { countRestarts, CREDENTIAL, DEMO_CREDENTIAL, restartDemo, SERVER, STORED_CREDENTIAL } from "./page/server.ts";
import { forgetAndReload, recall, remember } from "./page/tab-storage.ts";

let keeper: KeeperClient | undefined;
let page: ConsolePage | undefined;

function showPairing(reason: string): void {
  byId("console").hidden = true;
  byId("pairing").hidden = false;
  byId("pairing-problem").textContent = reason;
  byId<HTMLButtonElement>("pair").disabled = false;
  byId("code").focus();
}

function showOutOfReach(): void {
  byId("status").textContent = "The server is out of reach.";
}

/** Starting afresh ends every tab's connection, so each of them learns of it as it connects again. */
async function reloadIfRestarted(): Promise<void> {
  const restarts = await countRestarts();
  if (restarts === (recall<number>("restarts") ?? restarts)) remember("restarts", restarts);
  else forgetAndReload();
}

function showStatus(status: LinkStatus): void {
  byId("status").textContent = status.state === "reconnecting" ? "The server is out of reach. Reconnecting…" : "";
  if (status.state === "refused") {
    const isStale = DEMO_CREDENTIAL !== null && status.reason.code === "unknownCredential";
    if (isStale) [byId("console").hidden, byId("stale").hidden] = [true, false];
    else showPairing(status.reason.text);
  }
  if (status.state !== "connected") return;
  if (DEMO_CREDENTIAL !== null) reloadIfRestarted().catch(showOutOfReach);
  byId("pairing").hidden = true;
  byId("console").hidden = false;
  try {
    page ??= new ConsolePage(() => keeper!);
  } catch (error) {
    byId("status").textContent = `The console needs WebGL: ${(error as Error).message}`;
  }
}

function signIn(admission: Admission): void {
  keeper?.close();
  keeper = new KeeperClient(socketTo(SERVER), admission, {
    onStatus: showStatus,
    onMessage(message) {
      if (message.kind !== "Paired") return page?.receive(message);
      localStorage.setItem(STORED_CREDENTIAL, message.credential);
      // This may be another world than the one that the page was showing.
      location.replace(location.pathname);
    },
  });
}

ignoreStrayPresses(document.body, "button, summary, .option, canvas");
watchPointer();
holdNewButtonsIn(document.body);
byId("pairing").addEventListener("submit", (event) => {
  event.preventDefault();
  // A code is good for one try, and a second would cut off the answer to the first.
  byId<HTMLButtonElement>("pair").disabled = true;
  signIn({ pairingCode: byId<HTMLInputElement>("code").value, world: CONSOLE, stage: CONSOLE });
});
byId("restart").hidden = DEMO_CREDENTIAL === null;
byId("restart").addEventListener("click", () => void restartDemo().then(forgetAndReload, showOutOfReach));
// A new demo's link differs from the last one only after the #, so the browser would not load it again.
addEventListener("hashchange", () => location.reload());

if (CREDENTIAL === null) showPairing("");
else signIn({ credential: CREDENTIAL, stage: CONSOLE });
