// What is at the address after --foundry.
import { z } from "zod";
import manifest from "../../../module.json" with { type: "json" };
import type { Finding } from "./finding.ts";
import { isLoopback } from "./port.ts";
import { ask, describeAnswer, HEALTH, readAs, unreachable, type Answer, type NoAnswer } from "./requests.ts";

/** Foundry gives at least this to anyone, whether or not a world is running. */
const STATUS = z.object({ active: z.boolean(), version: z.string() });

const askStatus = (site: string): Promise<Answer | NoAnswer> => ask(`${site}/api/status`);

export const isFoundry = async (site: string): Promise<boolean> => readAs(STATUS, await askStatus(site)) !== undefined;

async function isKeyholes(site: string, ownPort: number): Promise<boolean> {
  const { hostname, port, protocol, origin } = new URL(site);
  if (isLoopback(hostname) && Number(port || (protocol === "https:" ? 443 : 80)) === ownPort) return true;
  // Only a Keyhole that has the whole port answers at the root. One that shares a proxy with Foundry does not.
  return readAs(HEALTH, await ask(`${origin}/health`)) !== undefined;
}

export async function checkFoundry(site: string, ownPort: number): Promise<Finding> {
  if (await isKeyholes(site, ownPort)) {
    return {
      seen: `${site} is Keyhole's own address, so it cannot be Foundry's`,
      fix: "Give Foundry and Keyhole a port each, and put Foundry's after --foundry",
    };
  }
  const reply = await askStatus(site);
  if ("code" in reply) return unreachable(site, reply, "Start Foundry, or check its port, which is usually 30000");
  const status = readAs(STATUS, reply);
  if (status === undefined) {
    return {
      seen: `What is at ${site} does not answer as Foundry does (${describeAnswer(reply)})`,
      fix: "Give the address that you open Foundry at, with its port and any route prefix",
    };
  }
  const { minimum } = manifest.compatibility;
  if (parseInt(status.version) < parseInt(minimum))
    return { seen: `Foundry ${status.version} is too old for Keyhole`, fix: `Upgrade Foundry to v${minimum} or later` };
  return { seen: `Foundry ${status.version} answers at ${site}` };
}
