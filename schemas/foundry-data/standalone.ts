// What the console and a rehearsal send as keepers, where Foundry's module would read a sheet or a document.
import {
  CONSOLE,
  type DoorState,
  type Entrant,
  type KeeperCommand,
  type Policy,
  type Rating,
} from "../wire/messages.ts";
import { patchesOf, type Data } from "./documents.ts";

/** The fields of a wall's document that put its door in this state. */
export const doorFields = (state: DoorState): Data =>
  [...patchesOf({ stage: CONSOLE, tokens: [], doors: [{ id: "", state }] }).values()][0]!;

/** Changes some fields of a document, which then replace what play has made of its token or door. */
export function placing(
  { key, revision, json }: { key: string; revision: number; json?: string | null },
  fields: Data,
): KeeperCommand {
  const edited = JSON.stringify({ ...(JSON.parse(json!) as Data), ...fields });
  return { kind: "WriteDocuments", protection: CONSOLE, edits: [{ key, json: edited, base: revision, placed: true }] };
}

export interface Contestant {
  readonly token: { readonly id: string; readonly name: string; readonly owners: readonly string[] };
  readonly rating: Rating;
  /** Shared by the copies of one NPC. */
  readonly lineage: string;
}

function entrantOf({ token, rating, lineage }: Contestant, isAware: boolean): Entrant {
  const { id, name, owners } = token;
  const body = { build: 0, damageBonus: "", armour: "", hitPointsMax: 0, luck: 0 };
  const ability = { name: rating.skill, key: rating.skill, value: rating.value, dice: 0, item: "" };
  return {
    figure: { id, name, publicName: "", marks: [lineage], players: owners, stage: CONSOLE, token: id, ...body },
    moves: [{ tactic: "plain", ability }],
    isAware,
  };
}

/** The caller's players know of it. If it is `mutual`, so do the opponent's. */
export const skillContest = (
  contest: string,
  caller: Contestant,
  opponent: Contestant,
  { policy, mutual = false }: { policy?: Policy; mutual?: boolean },
): KeeperCommand => ({
  kind: "StartContest",
  contest,
  manner: "skill",
  callers: [entrantOf(caller, true)],
  opponent: entrantOf(opponent, mutual),
  difficulty: "regular",
  policy,
  toTable: false,
});
