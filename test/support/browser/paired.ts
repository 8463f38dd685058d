import { expect } from "vitest";
import { KeeperClient } from "../../../module/client/connection/keeper-client.ts";
import { connect } from "../clients.ts";
import { protecting, roster } from "../play/protected.ts";

/** A keeper's connection to a world, made with the server's pairing code. By then the server has printed its next. */
export async function paired(server, world) {
  const { pairingCode } = server;
  const keeper = await connect(KeeperClient, server.origin, { pairingCode, world, stage: undefined });
  await expect.poll(() => keeper.messages[0]?.credential, { interval: 10 }).toBeDefined();
  await expect.poll(() => server.pairingCode, { interval: 10 }).not.toBe(pairingCode);
  const latest = (kind) => keeper.messages.findLast((message) => message.kind === kind);
  return Object.assign(keeper, { credential: keeper.messages[0].credential, latest });
}

export const credentialFor = async (keeper, player) =>
  (await keeper.command({ kind: "IssueCredential", player })).credential;

/** A new world with the scene in play, its keeper, and credentials for p1 and p2. */
export async function pairedTable(server, world, scene) {
  const keeper = await paired(server, world);
  for (const command of [...protecting(scene), roster(scene._id)]) await keeper.command(command);
  return { keeper, p1: await credentialFor(keeper, "p1"), p2: await credentialFor(keeper, "p2") };
}
