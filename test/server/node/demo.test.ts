import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mapOf } from "../../../demo/map-picture.ts";
import { FLOORS } from "../../../demo/plan.ts";
import { KeeperClient } from "../../../module/client/connection/keeper-client.ts";
import { DEMO } from "../../../schemas/wire/routes.ts";
import { credentialFor, paired } from "../../support/browser/paired.ts";
import { connect } from "../../support/clients.ts";
import { moveBy } from "../../support/play/commands.ts";
import { adventureFrom } from "../../support/play/scenario.ts";
import { scratchFolder, start } from "../../support/program.ts";

test("serve's demo is apart from every real world, comes whole in the module's zip, and leaves nothing in the data folder", async () => {
  const data = scratchFolder();
  const server = await start("serve", "--data", data);
  const { origin, credential, pairingCode } = server;
  const statusOf = async (method, path, secret) =>
    (await fetch(`${origin}/${path}`, { method, headers: { Authorization: `Bearer ${secret}` } })).status;

  const stranger = await connect(KeeperClient, origin, { pairingCode, world: DEMO });
  expect(stranger.status.state).toBe("refused");
  const real = await paired(server, "ours");
  const [{ id }] = (await real.command({ kind: "ListCredentials" })).access.credentials;

  const keeper = await connect(KeeperClient, origin, { credential });
  const player = await credentialFor(keeper, "p1");
  await moveBy(keeper, "console", "khnellxxxxxxxxxx", 550, 850);
  await expect(keeper.command({ kind: "RevokeCredential", id })).rejects.toThrow("there is no credential");
  const invitation = (await keeper.command({ kind: "InviteKeeper" })).pairingCode;
  expect((await connect(KeeperClient, origin, { pairingCode: invitation, world: "ours" })).status.state).toBe(
    "refused",
  );
  for (const secret of ["", player, real.credential])
    for (const [method, path] of [
      ["GET", "demo/ground"],
      ["GET", "demo"],
      ["DELETE", "demo"],
    ])
      expect(await statusOf(method, path, secret)).toBe(404);
  expect(await statusOf("GET", "demo/ground", credential)).toBe(200);
  for (const path of ["pictures", "sounds"]) expect(await statusOf("POST", path, credential)).toBe(422);

  const { manifest, files, adventure } = await adventureFrom(origin);
  expect(manifest).not.toHaveProperty("relationships");
  const named = JSON.stringify(adventure).match(/(?<="modules\/keyhole\/)[^"]+/g);
  expect(new Set(named)).toEqual(new Set(Object.keys(files).filter((path) => path.endsWith(".webp"))));
  const lists = [...adventure.scenes, ...adventure.actors].flatMap((each) => Object.values(each).filter(Array.isArray));
  for (const ids of [adventure.actors, ...lists].map((list) => list.map(({ _id }) => _id)))
    expect([...new Set(ids)].filter((each) => /^[a-z\d]{16}$/i.test(each))).toEqual(ids);

  await server.stop();
  const paths = readdirSync(data, { recursive: true, encoding: "utf8" }).map((path) => join(data, path));
  const kept = paths.map((path) => path + (statSync(path).isFile() ? readFileSync(path, "latin1") : "")).join();
  expect([kept.includes("ours"), kept.includes(DEMO)]).toEqual([true, false]);
});

test("a secret door is not in the map's picture, and every other opening is", () => {
  const changesIt = FLOORS.flatMap((floor) =>
    floor.openings.map((opening) => {
      const without = { ...floor, openings: floor.openings.filter((other) => other !== opening) };
      return [opening.kind, mapOf(without) !== mapOf(floor)];
    }),
  );
  expect(changesIt.filter(([, changes]) => !changes)).toEqual([["secret", false]]);
});
