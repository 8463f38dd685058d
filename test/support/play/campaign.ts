// A short game on the built server, and what a keeper and a player can then get from it.
import { createHash } from "node:crypto";
import sharp from "sharp";
import { expect } from "vitest";
import { KeeperClient } from "../../../module/client/connection/keeper-client.ts";
import { PlayerClient } from "../../../module/client/connection/player-client.ts";
import { credentialFor, paired } from "../browser/paired.ts";
import { connect, fetchAs } from "../clients.ts";
import { nameOf, plain } from "../pictures.ts";
import { contestOf, doorBy, moveBy } from "./commands.ts";
import { extra, hero, protecting, roster } from "./protected.ts";
import { sceneOf, twoRooms } from "./scenes.ts";

export const STAGE = "house";

const HOUSE = sceneOf(twoRooms(), {
  _id: STAGE,
  name: "Maison d'Usher 館",
  background: { src: "map.png" },
  tokens: [hero("p1", 550, 250), hero("p2", 100, 100), extra("ghoul", 750, 250)],
});

const ratings = ["Listen", "Stealth"].map((skill) => ({ skill, value: 55 }));

const FURNISHING = [
  ...protecting(HOUSE),
  roster(STAGE),
  { kind: "SetActors", actors: ["p1Actor", "ghoulActor"].map((actor) => ({ actor, effects: [], ratings })) },
];

const SIDES = [
  { id: "p1", owners: ["p1"], rating: ratings[1] },
  { id: "ghoul", owners: [], rating: ratings[0] },
];

export const contest = (id, policy) => contestOf(STAGE, id, SIDES, { policy });

export const place = (keeper, token, x, y) => moveBy(keeper, STAGE, token, x, y);
export const swing = (keeper, state) => doorBy(keeper, STAGE, "door", state);
export const writing = (key, data, base = 0) => ({
  kind: "WriteDocuments",
  protection: STAGE,
  edits: [{ key, json: JSON.stringify({ _id: key.split("/")[1], ...data }), base, placed: false }],
});

export const upload = (origin, path, credential, body) =>
  fetchAs(credential, `${origin}/${path}`, { method: "POST", body });

/** Pairs a keeper, and protects the house. */
export async function furnish(server, world) {
  const keeper = await paired(server, world);
  await keeper.command({ kind: "ClaimWorld", foundryWorld: `${world}-in-foundry` });
  await Promise.all(FURNISHING.map((command) => keeper.command(command)));
  return { keeper, credentials: { keeper: keeper.credential, player: await credentialFor(keeper, "p1") } };
}

/** Returns the credentials. */
export async function playCampaign(server, world) {
  const { keeper, credentials } = await furnish(server, world);
  const file = await (await upload(server.origin, "pictures", credentials.keeper, await plain("green"))).json();
  await keeper.command({ kind: "NoteUpload", src: "map.png", stamp: "", ...file });
  const { revisions } = await keeper.command(writing("notes/diary", { text: "First" }));
  for (const command of [
    // Long enough to be compressed.
    writing("notes/tome", { text: "Ph'nglui ".repeat(15_000) }),
    writing("notes/diary", { text: "Second" }, revisions[0]),
    writing("notes/diary", { text: "In conflict" }, revisions[0]),
  ])
    await keeper.command(command);
  await swing(keeper, "open");
  await place(keeper, "p1", 580, 220);
  await swing(keeper, "closed");
  await keeper.command(contest("closed", "net-outcome"));
  await keeper.command(contest("open", "declassified"));
  keeper.close();
  return credentials;
}

export const documentsOf = async (keeper) =>
  (await keeper.command({ kind: "ReadDocuments", protection: STAGE, since: 0 })).documents;

/** Sent to a player only once all that they knew has been. */
export const caughtUp = (player) => player.intend({ kind: "UseDoor", door: 999, open: true });

const digestOf = (data) => createHash("sha256").update(data).digest("hex").slice(0, 16);

export async function observe({ origin }, credentials) {
  const keeper = await connect(KeeperClient, origin, { credential: credentials.keeper, stage: undefined });
  const player = await connect(PlayerClient, origin, { credential: credentials.player, stage: STAGE });
  expect([keeper.status, player.status]).toEqual([{ state: "connected" }, { state: "connected" }]);
  const documents = await documentsOf(keeper);
  await caughtUp(player);
  const { entities, scenery, fog, contests, art } = player.disclosed;
  const piece = await (
    await fetchAs(credentials.player, `${origin}/art/p1/${STAGE}/${[...art.keys()][0]}`)
  ).arrayBuffer();
  const { data, info } = await sharp(piece).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  const middle = 4 * ((info.height >> 1) * info.width + (info.width >> 1));
  for (const client of [keeper, player]) client.close();
  return JSON.parse(
    JSON.stringify({
      documents: documents.map(({ key, revision, json, isKept }) =>
        [key, revision, isKept ? "kept" : "in force", json.length < 80 ? json : digestOf(json)].join(" "),
      ),
      entities,
      walls: scenery.walls,
      doors: scenery.doors,
      fog: [...fog].map(([key, { cells }]) => `${key} ${digestOf(cells)}`),
      contests: [...contests.values()],
      picture: nameOf(data.subarray(middle, middle + 4)),
    }),
  );
}
