// What Foundry's server would have done to the vault's documents, had it held them.
import { partsOf, SCENE_KEY, type Data } from "../../../../schemas/foundry-data/documents.ts";
import { LEVELS } from "../../../client/vault/shell.ts";
import { hasLevels, typeOf, withDeltaId } from "../documents.ts";

const over = (base: unknown, fields: Data): Data => ({
  ...(base as Data | undefined),
  ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)),
});

/** The upgrade to v14 moved the art of every scene onto a level, but for a protected one it had only the shell. */
function movedOntoLevel(documents: Map<string, Data>): Map<string, Data> {
  const scene = documents.get(SCENE_KEY);
  const [levelKey, level] = [...documents].find(([key]) => partsOf(key).collection === LEVELS) ?? [];
  if (!hasLevels() || !scene?.background || !levelKey || !level) return documents;

  const { background, backgroundColor: color, foreground, ...rest } = scene;
  // The offsets stayed in the shell, so Foundry has moved those itself.
  const { src, tint, alphaThreshold, fit, scaleX, scaleY, rotation } = background as Data;
  const { overlay, exploration, ...fog } = (scene.fog ?? {}) as Data;
  const onLevel = ([key, data]: [string, Data]): [string, Data] => [
    key,
    partsOf(key).collection === "tokens" ? { level: level._id, ...data } : data,
  ];
  return new Map([...documents].map(onLevel))
    .set(SCENE_KEY, over(rest, { fog: scene.fog && { ...fog, mode: exploration === false ? 0 : 1 } }))
    .set(levelKey, {
      ...level,
      background: over(level.background, { src, tint, alphaThreshold, color }),
      foreground: over(level.foreground, { src: foreground }),
      fog: over(level.fog, { src: overlay }),
      textures: over(level.textures, { fit, scaleX, scaleY, rotation }),
    });
}

/** Keyhole 0.1.0 stored a token that was dropped on a v13 scene with no id on its delta. */
export const adaptToThisFoundry = (documents: Map<string, Data>): Map<string, Data> =>
  new Map(
    [...movedOntoLevel(documents)].map(([key, data]) => [key, withDeltaId(typeOf(partsOf(key).collection), data)]),
  );
