import { concerning, readJson, readSceneToPlay } from "../common/input-files.ts";
import { playScript } from "../rehearse/rehearsal.ts";
import { parseScript } from "../rehearse/script.ts";
import { transcriptOf } from "../rehearse/transcript.ts";

export interface RehearseOptions {
  readonly as: string;
  readonly seed: string;
  readonly level?: string;
}

export function rehearse(scenePath: string, scriptPath: string, options: RehearseOptions): void {
  const scene = readSceneToPlay(scenePath, options.level);
  const script = readJson(scriptPath, parseScript);
  const deliveries = concerning(scriptPath, () => playScript(scene, script, options.as, options.seed));
  for (const line of transcriptOf(deliveries)) console.log(line);
}
