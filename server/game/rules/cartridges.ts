// Every game that the authority can roll. A new one is a cartridge, a line here and a value of `Rules` in the schema.
import type { Rules } from "../../../schemas/wire/messages.ts";
import { brp } from "./brp.ts";
import { coc7, coc7Literal } from "./coc7.ts";
import type { Cartridge } from "./d100.ts";

export const CARTRIDGES: Record<Rules, Cartridge> = { coc7, "coc7-literal": coc7Literal, brp };

/** Until a keeper chooses. */
export const DEFAULT_RULES: Rules = "coc7";
