import { Command, type Option } from "commander";
import { PREFIX } from "../../../schemas/wire/routes.ts";
import { parseFoundry } from "../foundry-address.ts";
import { dataOption, lastBackupsOption } from "../options.ts";
import type { DoctorOptions } from "./doctor.ts";

/** What a pasted link may have after the site's own path. */
const PAGE = new RegExp(`(${PREFIX}(/.*)?|/(game|join|setup|auth|license|module\\.json))?/*$`);

/** Keeps the path, which may be Foundry's route prefix or a proxy's. */
export function parseSite(typed: string): string {
  const path = /^(?:\w+:\/\/)?[^/?#]*([^?#]*)/.exec(typed.trim())![1]!;
  return parseFoundry(typed) + path.replace(PAGE, "");
}

export const doctorCommand = (portOption: Option): Command =>
  new Command("doctor")
    .description("look for common mistakes, and say how to mend each; give it the options that you give to serve")
    .addOption(portOption)
    .option("--host <address>", "the address that the server listens on", "0.0.0.0")
    .addOption(dataOption())
    .addOption(lastBackupsOption())
    .option("--foundry <address>", "check that Foundry is there", parseSite)
    .option("--url <address>", "check that players can reach Keyhole at this link", parseSite)
    .action(async (options: DoctorOptions) => (await import("./doctor.ts")).doctor(options));
