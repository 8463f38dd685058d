import { CONSOLE } from "../../../schemas/wire/messages.ts";
import { PREFIX } from "../../../schemas/wire/routes.ts";
import { quoted } from "../../basics/refusal.ts";
import { sceneOfStage } from "../../game/truth/state.ts";
import { openInConsole } from "../../node/demo.ts";
import { withMaintenance } from "../../node/maintenance/schedule.ts";
import type { StoredWorlds } from "../../node/worlds.ts";
import type { StandaloneScene } from "../../standalone/scene.ts";
import { builtInDemo } from "../common/demo-scene.ts";
import { foldersOf, type FolderOptions } from "../common/options.ts";
import { demoLink, DIST_DIR, runUntilStopped, type ListenOptions } from "../common/run-server.ts";
import { readSampleScene } from "../common/sample-characters.ts";

export interface ServeOptions extends FolderOptions, ListenOptions {
  readonly backupEvery: number;
  readonly scene?: string;
  readonly level?: string;
}

function offerToConsole(worlds: StoredWorlds, scene: StandaloneScene): void {
  const live = worlds.open(CONSOLE);
  const stage = live.world.truth.stages.get(CONSOLE);
  if (stage === undefined) openInConsole(live, scene);
  else console.log(`The data folder already holds ${quoted(sceneOfStage(stage).name)}, so --scene was not used.`);
}

function run(options: ListenOptions, dataDir: string, scene: StandaloneScene | null): Promise<void> {
  const consoleAt = (origin: string): string => `${origin}${options.foundry ? PREFIX : ""}/`;
  const prepare = (worlds: StoredWorlds): void => {
    worlds.demo = builtInDemo(DIST_DIR);
    if (scene) offerToConsole(worlds, scene);
  };
  return runUntilStopped(options, dataDir, prepare, ({ pairing, credentials, metricsPort, foundryFault }, origin) =>
    [
      "Keyhole is running. Press Ctrl+C to stop it.",
      "",
      `  Install link  ${origin}/module.json`,
      "                Paste it in Foundry, under Add-on Modules, Install Module.",
      `  Pairing code  ${pairing.code}`,
      "                Type it in your world's Keyhole tab.",
      `  Demo link     ${demoLink(consoleAt(origin), credentials)}`,
      "                Open it to try Keyhole without Foundry.",
      "",
      ...(scene === null ? [] : [`  Console       ${consoleAt(origin)}`]),
      ...(options.foundry ? [`  Foundry       ${origin}/ leads to ${options.foundry}`] : []),
      ...(metricsPort === undefined ? [] : [`  Metrics       http://127.0.0.1:${metricsPort}/metrics`]),
      `  Data folder   ${dataDir}`,
      ...(foundryFault ? [foundryFault] : []),
    ].join("\n"),
  );
}

export async function serve(options: ServeOptions): Promise<void> {
  const scene = options.scene === undefined ? null : readSampleScene(options.scene, options.level);
  const folders = foldersOf(options);
  await withMaintenance(folders, options.backupEvery, () => run(options, folders.data, scene));
}
