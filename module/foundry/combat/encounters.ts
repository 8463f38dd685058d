// What the tracker needs of Foundry's documents, and what every browser can tell from the shared ones.
import type { Data } from "../../../schemas/foundry-data/documents.ts";
import { isMissingActor, isNpc, protectionIdOn } from "../platform/documents.ts";

export interface FightActor {
  readonly uuid: string;
  readonly hasPlayerOwner: boolean;
  readonly system: {
    readonly characteristics?: { readonly dex?: { readonly value?: unknown } };
    readonly special?: { readonly attacksPerRound?: unknown };
  };
  testUserPermission(user: unknown, level: "OWNER"): boolean;
}

export interface FightToken {
  readonly id: string;
  readonly name: string;
  readonly displayName: number;
  readonly parent: { readonly id: string } | null;
  readonly actorId: string | null;
  readonly actor: FightActor | null;
  readonly flags: Record<string, Data | undefined>;
  update(changes: Data): Promise<unknown>;
}

/** A Combatant: one row of the tracker. */
export interface Row {
  readonly id: string;
  readonly parent: Encounter;
  readonly name: string;
  readonly sceneId: string | null;
  readonly tokenId: string | null;
  readonly actorId: string | null;
  readonly token: FightToken | null;
  readonly actor: FightActor | null;
  readonly initiative: number | null;
  readonly flags: { readonly CoC7?: { readonly hasGun?: boolean } };
  updateSource(changes: Data): unknown;
  delete(): Promise<unknown>;
}

/** A Combat. */
export interface Encounter {
  readonly id: string;
  readonly active: boolean;
  readonly round: number;
  readonly scene: { readonly id: string } | null;
  readonly combatant: Row | null | undefined;
  readonly combatants: { readonly contents: Row[]; get(id: string): Row | undefined };
  createEmbeddedDocuments(type: "Combatant", data: Data[], options: Data): Promise<unknown>;
  updateEmbeddedDocuments(type: "Combatant", changes: Data[], options: Data): Promise<unknown>;
}

export const encounters = (): Encounter[] => game.combats.contents as unknown as Encounter[];

export const tokensIn = (sceneId: string | null | undefined): FightToken[] =>
  (game.scenes.get(sceneId ?? "")?.tokens.contents ?? []) as unknown as FightToken[];

export const scenesOf = ({ scene, combatants }: Encounter): string[] => [
  ...new Set([scene?.id, ...combatants.contents.map(({ sceneId }) => sceneId)].filter((id) => typeof id === "string")),
];

export function encounterIn(sceneId: string): Encounter | undefined {
  const here = encounters().filter((encounter) => scenesOf(encounter).includes(sceneId));
  return here.find(({ active }) => active) ?? here[0];
}

/** A player's browser can tell only that it lacks the actor. */
let isVaulted = (actorId: string): boolean => isMissingActor(actorId);

/** For a keeper's browser, which has the vaulted actors. */
export const rankFightsOf = (isHeld: (actorId: string) => boolean): void => void (isVaulted = isHeld);

/**
 * Every fight in a protected scene has ranks: if only those with an NPC had, ranks would give an unseen one away.
 * Elsewhere a fight has them once a vaulted NPC is in it, since its initiative would be its DEX.
 */
export const isRanked = (encounter: Encounter): boolean =>
  scenesOf(encounter).some((id) => protectionIdOn(id) !== undefined) ||
  encounter.combatants.contents.some(({ actorId }) => actorId !== null && isVaulted(actorId));

/** A row that stands for an NPC, and names neither its token nor its actor. */
export const isAnonymousRow = ({ sceneId, tokenId, actorId }: Row): boolean => Boolean(sceneId) && !tokenId && !actorId;

export const isInvestigatorId = (actorId: string | null): boolean =>
  actorId !== null && game.actors.has(actorId) && !isNpc(actorId);

/** Even if its actor was left public, that the token is there is a secret. */
export const isSecret = ({ parent, actorId }: FightToken): boolean =>
  protectionIdOn(parent?.id) !== undefined && !isInvestigatorId(actorId);

/** As in Foundry, one user does what must be done once. */
export const isActiveKeeper = (): boolean => game.users.activeGM?.id === game.user.id;

export const onHook = (name: string, listener: (...values: never[]) => unknown): void =>
  void Hooks.on(name as "ready", listener as () => void);
