// `keyhole doctor`. It mends nothing, and contacts only this machine's own port and the addresses that it was given.
import packageJson from "../../../package.json" with { type: "json" };
import { Refusal } from "../../basics/refusal.ts";
import { whyLibrariesFail } from "../common/libraries.ts";
import type { FolderOptions } from "../common/options.ts";
import { isProblem, type Finding } from "../doctor/finding.ts";
import { checkNetwork, type Network } from "../doctor/network.ts";

export type DoctorOptions = FolderOptions & Network;

function print({ seen, fix }: Finding): void {
  // Some of it is what another server said.
  const line = `${seen.replace(/\p{Cc}+/gu, " ")}.`;
  console.log(fix === undefined ? `ok       ${line}` : `PROBLEM  ${line}\n         Fix: ${fix}.`);
}

/** Too old a Node never gets this far: the launcher refuses it for every command. */
async function* findingsOf(options: DoctorOptions): AsyncGenerator<Finding> {
  const failure = await whyLibrariesFail();
  yield failure
    ? { seen: `${failure.fault}, so the data was not checked`, fix: failure.fix }
    : { seen: `Keyhole ${packageJson.version} and its libraries load on Node ${process.versions.node}` };
  const { findings, isRunning } = await checkNetwork(options);
  if (failure === null) yield* (await import("../doctor/data.ts")).checkData(options, isRunning);
  yield* findings;
}

export async function doctor(options: DoctorOptions): Promise<void> {
  let problems = 0;
  for await (const finding of findingsOf(options)) {
    print(finding);
    if (isProblem(finding)) problems++;
  }
  if (options.foundry === undefined) console.log("To check Foundry too, add --foundry with its address.");
  if (options.url === undefined) console.log("To check the way in for players, add --url with the link that they use.");
  if (problems > 0) throw new Refusal(problems === 1 ? "1 problem was found" : `${problems} problems were found`);
  console.log("No problem was found.");
}
