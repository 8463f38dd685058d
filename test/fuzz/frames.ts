// Frames from the schema's own layouts, so that a new message or field is fuzzed without a new line here.
import { layouts } from "../../schemas/generated/shapes.ts";
import { encode } from "../../schemas/wire/codec.ts";
import { times } from "../support/times.ts";
import { mutateBytes, ODD_TEXTS, sometimesDamaged } from "./mutations.ts";

/** By a field's name: what the fuzzer's room holds, without which nearly every command would be refused. */
const KNOWN = [
  [/^(stages?|protection|scene|activeScene)$/, ["house"]],
  [/^(tokens?|against)$/, ["p1", "p2", "ghoul"]],
  [/^(players?|from|party)$/, ["p1", "p2"]],
  [/^(id|figure|marks)$/, ["p1", "p2", "ghoul", "secret"]],
  [/actors?$/i, ["p1Actor", "p2Actor", "ghoulActor"]],
  [/^wall$/, ["door", "secret"]],
  [/^level$/, ["ground", "attic"]],
  [/^(contest|round)$/, times(12, String)],
  [/^(skill|opposing|using)$/, ["Listen", "Stealth"]],
  [/^(damage|damageBonus|armour|loss\w+)$/, ["1D6", "2", "1D4+1"]],
  [/^key$/, ["scene", "walls/door", "tokens/ghoul", "levels/attic", "actors/ghoulActor", "__proto__/a", "tokens"]],
  [/^json$/, ["{}", "[]", '{"x":0,"y":0}', '{"c":[0,0,9,9]}']],
  [/^src$/, ["一階.WEBM", "tiles/سقف.JPG", "art/食屍鬼.WEBP", "ήχοι/σταγόνα.OGG"]],
  [/^digest$/, ["a".repeat(64)]],
];

const EDGES = [-1, 127, 128, 255, 32_767, 65_535, 2 ** 23, 2 ** 31 - 1, -(2 ** 31)];

function made(random, layout, name) {
  switch (layout.is) {
    case "number":
    case "long":
      if (layout.is === "number" && layout.size === 8) return random.pick([NaN, Infinity, 1e300, 1]);
      if (random.chance(0.1)) return random.pick(EDGES);
      return random.below(/^(x|y|radius|width|height)$/.test(name) ? 9600 : /^(value|luck)$/.test(name) ? 100 : 3);
    case "bool":
      return random.chance(0.5);
    case "enum":
      return random.pick(layout.names);
    case "string": {
      const known = KNOWN.find(([names]) => names.test(name))?.[1] ?? ["a", "b"];
      return random.pick(random.chance(0.93) ? known : ODD_TEXTS);
    }
    case "bytes":
      return Uint8Array.from(times(random.below(24), () => random.below(256)));
    case "vector":
      return times(random.chance(0.02) ? 64 : random.below(3), () => made(random, layout.of, name));
    case "union": {
      const kind = random.pick(layout.members);
      return { kind, ...made(random, { is: "table", name: kind }, name) };
    }
    default:
      return Object.fromEntries(
        layouts[layout.name].fields
          .filter(({ presence }) => presence !== "optional" || random.chance(0.6))
          .map((field) => [field.name, made(random, field.value, field.name)]),
      );
  }
}

function changed(random, layout, name, value) {
  if (value === undefined) return value;
  if (layout.is === "bytes") return mutateBytes(random, value);
  if (layout.is === "union") return changed(random, { is: "table", name: value.kind }, name, value);
  if (layout.is === "vector" && random.chance(0.9)) return value.map((each) => changed(random, layout.of, name, each));
  if (layout.is !== "table" && layout.is !== "struct") return random.chance(0.1) ? made(random, layout, name) : value;
  const { fields } = layouts[layout.name];
  return {
    ...value,
    ...Object.fromEntries(fields.map((each) => [each.name, changed(random, each.value, each.name, value[each.name])])),
  };
}

/** A new frame, or a sample with some fields changed. `fixed` has fields to leave alone. */
export function mutateFrame(random, root, samples = [], fixed = {}) {
  const layout = { is: "table", name: root };
  const isNew = samples.length === 0 || random.chance(0.5);
  const frame = isNew ? made(random, layout, root) : changed(random, layout, root, random.pick(samples));
  return sometimesDamaged(random, encode(root, { ...frame, ...fixed }));
}

const listsIn = (name) =>
  layouts[name].fields.flatMap((field) => {
    const { is, of = field.value } = field.value;
    const within = of.is === "table" ? listsIn(of.name).map((path) => [field, ...path]) : [];
    return is === "vector" ? [[field], ...within] : within;
  });

/** Each list in each of a keeper's commands, as the fields that lead to it. */
export const KEEPER_LISTS = layouts.KeeperRequest.fields
  .find(({ name }) => name === "command")
  .value.members.flatMap((kind) => listsIn(kind).map((path) => ({ kind, path })));

/** The value with one list made as long as the schema allows, up to `most`, and with ids that all differ. */
export function lengthened(random, value, [field, ...path], most) {
  const isList = field.value.is === "vector";
  const item = () => made(random, isList ? field.value.of : field.value, field.name);
  if (path.length > 0) {
    const inner = lengthened(random, [value[field.name] ?? []].flat()[0] ?? item(), path, most);
    return { ...value, [field.name]: isList ? [inner] : inner };
  }
  const model = item();
  const numbered = (index) => {
    if (typeof model === "string") return `${model.slice(0, 20)}${index}`;
    const id = ["id", "key", "actor", "figure", "skill", "label"].find((name) => typeof model[name] === "string");
    return id ? { ...model, [id]: `${model[id].slice(0, 20)}${index}` } : model;
  };
  const length = Math.min(field.max ?? most, most);
  return { ...value, [field.name]: times(length, random.chance(0.8) ? numbered : () => model) };
}

export const madeCommand = (random, kind) => ({ kind, ...made(random, { is: "table", name: kind }, kind) });
