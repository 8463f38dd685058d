import type { Rules } from "../../../schemas/wire/messages.ts";
import { brp } from "./brp.ts";
import { coc7, coc7Literal } from "./coc7.ts";
import type { Cartridge } from "./d100.ts";

export const CARTRIDGES: Record<Rules, Cartridge> = { coc7, "coc7-literal": coc7Literal, brp };
