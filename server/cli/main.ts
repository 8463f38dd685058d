import { fileURLToPath } from "node:url";
import { Command, InvalidArgumentError, Option } from "commander";
import type { Point } from "../../geometry/basics/point.ts";
import { Refusal } from "../basics/refusal.ts";
import { canvasPoint, composed } from "../game/scene/fields.ts";
import { addDataCommands } from "./data-commands.ts";
import { doctorCommand } from "./doctor/command.ts";
import { concerning, readJson, readScene, readSceneToPlay } from "./files.ts";
import { parseFoundry } from "./foundry-address.ts";
import { inspect } from "./commands/inspect.ts";
import { backupsOption, dataOption, foldersOf, parseWhole, type FolderOptions } from "./options.ts";
import { probe } from "./commands/probe.ts";
import { rehearse } from "./rehearse/rehearsal.ts";
import { withSampleCast } from "./sample-cast.ts";
import { parseScript } from "./rehearse/script.ts";
import type { Hosting } from "./commands/serve.ts";
import { transcriptOf } from "./rehearse/transcript.ts";
import { checkTokens, type StandaloneScene } from "../standalone/scene.ts";
import packageJson from "../../package.json" with { type: "json" };

const DEFAULT_PORT = 30_100;
const LOG_LEVELS = ["info", "warn", "error", "silent"];
const SCENE_HELP = "a Foundry scene export or a Universal VTT file";
const distDir = fileURLToPath(new URL(/* @vite-ignore */ "..", import.meta.url));

interface ServeOptions extends FolderOptions, Omit<Hosting, "distDir"> {
  readonly backupEvery: number;
  readonly scene?: string;
  readonly level?: string;
}

function parsePort(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65_535) throw new InvalidArgumentError("A port is from 0 to 65535.");
  return Number(value);
}

function parsePoint(value: string): Point {
  const [x, y, ...rest] = value.split(",").map((part) => (part.trim() === "" ? NaN : Number(part)));
  if (!Number.isFinite(x) || !Number.isFinite(y) || rest.length > 0) {
    throw new InvalidArgumentError("Give two numbers, as in 550,250.");
  }
  return canvasPoint(x!, y!, "the point");
}

function parseMinutes(value: string): number {
  if (!/^\d+(\.\d+)?$/.test(value)) throw new InvalidArgumentError("Give a number of minutes, or 0 for never.");
  return Number(value);
}

function sampleScene(path: string, level: string | undefined): StandaloneScene {
  const scene = withSampleCast(readSceneToPlay(path, level));
  for (const warning of scene.imported.warnings) console.error(`warning: ${warning}`);
  checkTokens(scene);
  return scene;
}

const portOption = (): Option =>
  new Option("--port <number>", "0 takes any free port").argParser(parsePort).default(DEFAULT_PORT);
const levelOption = (): Option => new Option("--level <name>", "the level of a v14 scene (default: its initial one)");

const program = new Command("keyhole").description(packageJson.description).version(packageJson.version);

program
  .command("serve")
  .description("run the server")
  .addOption(portOption())
  .option("--host <address>", "the address to listen on", "0.0.0.0")
  .option("--foundry <address>", "stand in front of the Foundry there, so that one port serves both", parseFoundry)
  .addOption(dataOption())
  .addOption(backupsOption())
  .option("--backup-every <minutes>", "how often to back up what has changed; 0 is never", parseMinutes, 15)
  .option("--scene <file>", "give the console a scene and a sample investigator, if it has none")
  .addOption(levelOption())
  .option("--metrics-port <number>", "serve every world's metrics there, on loopback", parsePort)
  .addOption(new Option("--log-level <level>", "(default: error at a terminal, else info)").choices(LOG_LEVELS))
  .action(async (options: ServeOptions) => {
    const setup = options.scene === undefined ? null : sampleScene(options.scene, options.level);
    // Loaded late, so that the other commands start without the server's libraries.
    const { serve } = await import("./commands/serve.ts");
    const { withMaintenance } = await import("../node/maintenance/schedule.ts");
    const folders = foldersOf(options);
    await withMaintenance(folders, options.backupEvery, () => serve({ ...options, distDir }, folders.data, setup));
  });

program
  .command("demo")
  .description("play a scene in the console, on this machine only, keeping nothing")
  .argument("[scene]", `${SCENE_HELP} (default: a small haunted house)`)
  .addOption(portOption())
  .addOption(levelOption())
  .action(async (scene: string | undefined, options: { port: number; level?: string }) => {
    const setup = scene === undefined ? null : sampleScene(scene, options.level);
    const { demo } = await import("./commands/serve.ts");
    await demo({ host: "127.0.0.1", port: options.port, distDir }, setup);
  });

program
  .command("inspect")
  .description("count what a scene holds, and warn of what Keyhole will not use")
  .argument("<scene>", SCENE_HELP)
  .option("--json", "print one JSON object", false)
  .addOption(levelOption())
  .action((scene: string, options: { json: boolean; level?: string }) => {
    console.log(inspect(readScene(scene, options.level), options.json));
  });

program
  .command("probe")
  .description("test sight, path and attenuation between two points, by walls alone")
  .argument("<scene>", SCENE_HELP)
  .requiredOption("--from <x,y>", "in canvas pixels", parsePoint)
  .requiredOption("--to <x,y>", "in canvas pixels", parsePoint)
  .option("--json", "print one JSON object", false)
  .addOption(levelOption())
  .action((scene: string, options: { from: Point; to: Point; json: boolean; level?: string }) => {
    console.log(probe(readScene(scene, options.level).scene, options.from, options.to, options.json));
  });

program
  .command("rehearse")
  .description("play a script on a simulated clock, and print each frame that one player would get")
  .argument("<scene>", SCENE_HELP)
  .argument("<script>", "a JSON file of tokens and steps")
  .requiredOption("--as <player>", "whose frames to print", composed)
  .option("--seed <number>", "the same seed gives the same dice", parseWhole, "0")
  .addOption(levelOption())
  .action((scene: string, scriptPath: string, options: { as: string; seed: string; level?: string }) => {
    const base = readSceneToPlay(scene, options.level);
    const script = readJson(scriptPath, parseScript);
    const deliveries = concerning(scriptPath, () => rehearse(base, script, options.as, options.seed));
    for (const line of transcriptOf(deliveries)) console.log(line);
  });

addDataCommands(program);
program.addCommand(doctorCommand(portOption()));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  // A file's own text can be part of the message, line breaks and terminal escapes included.
  console.error(`error: ${error.message.replace(/\p{Cc}+/gu, " ")}`);
  process.exitCode = 1;
}
