// The script that `keyhole rehearse` plays. Unknown fields are refused, since a misspelt one would change the result.
import { z } from "zod";
import { boxContains, canvasOf } from "../../../geometry/basics/point.ts";
import { isObject } from "../../../schemas/foundry-data/documents.ts";
import { quoted, Refusal } from "../../basics/refusal.ts";
import type { Setup } from "../../game/play/setup.ts";
import {
  canvasLength,
  canvasPoint,
  composed,
  flag,
  listOf,
  maybe,
  number,
  parseAs,
  text,
} from "../../game/scene/fields.ts";
import { kindOf, wrongKind } from "../../game/scene/file-kinds.ts";
import {
  plainLight,
  plainToken,
  SEES_BY_LIGHT,
  type ImportedScene,
  type Scene,
  type Token,
} from "../../game/scene/model.ts";

const DAY_SECONDS = 24 * 60 * 60;

const name = text
  .transform(composed)
  .refine((value) => value !== "" && Buffer.byteLength(value) <= 256, "expected 1 to 256 bytes of text");
const point = z.tuple([number, number], "expected [x, y]");
const positive = number.pipe(z.number().positive());

const folded = (value: unknown): unknown =>
  typeof value === "string" ? value.normalize("NFKC").trim().toLowerCase() : value;
const keyword = <const Word extends string>(...words: Word[]): z.ZodType<Word> => z.preprocess(folded, z.enum(words));

const scriptToken = z.strictObject({
  id: name,
  at: point,
  player: maybe(name),
  skills: maybe(z.record(z.string().max(80), maybe(number.pipe(z.int().min(0).max(999))))),
  noise: maybe(keyword("silent", "sneaking", "normal", "loud")),
  name: maybe(name),
  hidden: maybe(flag),
  lantern: maybe(positive),
  lineage: maybe(name),
});

const step = z.discriminatedUnion(
  "do",
  [
    z.strictObject({ do: z.literal("wait"), seconds: number.pipe(z.number().min(0)) }),
    z.strictObject({ do: z.literal("move"), token: name, to: point }),
    z.strictObject({ do: z.literal("walk"), token: name, to: point }),
    z.strictObject({ do: z.literal("door"), wall: name, state: keyword("open", "closed", "locked") }),
    z.strictObject({ do: z.literal("sound"), token: name, cue: name, radius: positive }),
    z.strictObject({
      do: z.literal("contest"),
      id: name,
      token: name,
      skill: name,
      against: name,
      opposing: name,
      policy: maybe(keyword("net-outcome", "declassified")),
      mutual: maybe(flag),
    }),
    z.strictObject({ do: z.literal("declassify"), contest: name }),
  ],
  "expected wait, move, walk, door, sound, contest or declassify",
);

const script = z.strictObject({
  name: maybe(text),
  description: maybe(text),
  rules: maybe(keyword("coc7", "brp")),
  tokens: listOf(scriptToken),
  steps: listOf(z.preprocess((each) => (isObject(each) ? { ...each, do: folded(each.do) } : each), step)),
});

export type Script = z.output<typeof script>;
export type Step = z.output<typeof step>;

export function parseScript(json: unknown): Script {
  const kind = kindOf(json) ?? "a rehearsal's script";
  if (kind !== "a rehearsal's script") throw wrongKind(kind, "a script");
  const parsed = parseAs(script, json);
  const seconds = parsed.steps.reduce((sum, each) => sum + (each.do === "wait" ? each.seconds : 0), 0);
  if (seconds > DAY_SECONDS)
    throw new Refusal(`the waits add up to ${seconds} seconds, and the limit is ${DAY_SECONDS}`);
  return parsed;
}

function tokenFor(scene: Scene, given: Script["tokens"][number]): Token {
  const what = `the token ${quoted(given.id)}`;
  const at = canvasPoint(...given.at, what);
  if (!boxContains(canvasOf(scene), at)) throw new Refusal(`${what} is off the canvas`);
  const { player, lantern } = given;
  return {
    ...plainToken(scene, given.id, at),
    name: given.name ?? given.id,
    lineage: given.lineage ?? given.id,
    hidden: given.hidden ?? false,
    owners: player === undefined ? [] : [player],
    vision: player === undefined ? null : SEES_BY_LIGHT,
    glow: lantern === undefined ? null : plainLight(canvasLength(lantern), canvasLength(lantern / 2)),
    gait: given.noise ?? "silent",
    ratings: Object.entries(given.skills ?? {}).flatMap(([skill, value]) =>
      value === undefined ? [] : { skill: composed(skill), value },
    ),
  };
}

export function setupFor({ scene, otherFloors, tokens }: ImportedScene, { tokens: added, rules }: Script): Setup {
  const players = new Set(added.flatMap(({ player }) => player ?? []));
  return {
    scene,
    otherFloors,
    tokens: [...tokens, ...added.map((token) => tokenFor(scene, token))],
    players: [...players].map((id) => ({ id, name: id })),
    rules: rules ?? "coc7",
  };
}
