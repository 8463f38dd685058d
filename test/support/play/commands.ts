// A keeper's moves, doors and contests, as the commands that Foundry's module sends for them.
import { doorFields, skillContest } from "../../../schemas/foundry-data/standalone.ts";
import { findRating } from "../../../server/game/rules/d100.ts";

/** `head` is the document in force, if there is one. Null for `changes` deletes it. */
export function editOf(protection, key, head, changes, placed = false) {
  const json = changes
    ? JSON.stringify({ _id: key.split("/")[1], ...JSON.parse(head?.json ?? "{}"), ...changes })
    : undefined;
  return { kind: "WriteDocuments", protection, edits: [{ key, json, base: head?.revision ?? 0, placed }] };
}

export const editIn = (live, stage, key, changes, placed = false) =>
  editOf(stage, key, live.vault.state.protections.get(stage).documents.get(key), changes, placed);

/** To a centre in pixels. As in Foundry, the edit also has the turns and the climbs that play has made. */
export function moveIn(live, stage, id, x, y) {
  const { tokens, floors } = live.world.truth.stages.get(stage);
  const { width, height, rotation, level, elevation } = tokens.get(id);
  const pose = { rotation, level, elevation: elevation / 16 / floors.get(level).scene.pixelsPerUnit };
  return editIn(live, stage, `tokens/${id}`, { ...pose, x: x - width / 32, y: y - height / 32 }, true);
}

export const doorIn = (live, stage, wall, state) => editIn(live, stage, `walls/${wall}`, doorFields(state), true);

/** Each side is `{ id, owners, rating }`, and may have a `lineage`. */
export function contestOf(stage, contest, sides, options = {}) {
  const [caller, opponent] = sides.map(({ id, owners, rating, lineage = id }) => ({
    token: { id, name: id, owners },
    rating,
    lineage,
  }));
  const command: any = skillContest(contest, caller, opponent, options);
  for (const { figure } of [...command.callers, command.opponent]) figure.stage = stage;
  return command;
}

/** By the ratings that the tokens have in play. The fields are those of a script's step. */
export function contestIn(live, stage, contest, fields = {}, lineages = {}) {
  const { token = "ada", skill = "Stealth", against = "ghoul", opposing = "Listen", ...options }: any = fields;
  const sideOf = (id, wanted) => {
    const { owners, ratings } = live.world.truth.stages.get(stage).tokens.get(id);
    return { id, owners, rating: findRating(ratings, wanted), lineage: lineages[id] };
  };
  return contestOf(stage, contest, [sideOf(token, skill), sideOf(against, opposing)], options);
}

/** For a keeper's client, which has to read the document first. */
async function editBy(keeper, protection, key, changes) {
  const { documents } = await keeper.command({ kind: "ReadDocuments", protection, since: 0 });
  const head = documents.find((each) => each.key === key && !each.isKept);
  return editOf(protection, key, head, changes, true);
}

/** For a token of one square of 100 px. */
export const moveBy = async (keeper, stage, id, x, y) =>
  keeper.command(await editBy(keeper, stage, `tokens/${id}`, { x: x - 50, y: y - 50 }));

export const doorBy = async (keeper, stage, wall, state) =>
  keeper.command(await editBy(keeper, stage, `walls/${wall}`, doorFields(state)));
