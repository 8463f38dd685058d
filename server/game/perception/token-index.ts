import type { Token } from "../scene/model.ts";
import { tokensMappedThrough, tokensOwnedBy, tokensSensedThrough } from "../truth/parties.ts";
import { floorsFromLowest, sceneOfStage, type Floor, type Stage, type Truth } from "../truth/state.ts";
import { surroundingsOf, type Surroundings } from "./lamps.ts";

/** The tokens through which a player has a stage. */
export interface PartyTokens {
  readonly owned: readonly Token[];
  readonly sensed: readonly Token[];
  readonly mapped: readonly Token[];
}

/** Who is where on a stage, counted once for all who perceive it. It holds until the truth next changes. */
export class TokenIndex {
  readonly floors: readonly Floor[];
  readonly investigators: Token[] = [];
  readonly npcs: Token[] = [];
  private readonly surroundings = new Map<string, Surroundings>();
  private readonly parties = new Map<string, PartyTokens>();
  private readonly tokensByParty = new Map<string | undefined, Token[]>();

  constructor(
    private readonly truth: Truth,
    private readonly stage: Stage,
  ) {
    this.floors = floorsFromLowest(stage);
    for (const token of stage.tokens.values()) (token.owners.length > 0 ? this.investigators : this.npcs).push(token);
    for (const token of this.investigators) {
      for (const owner of token.owners) {
        const party = truth.players.get(owner)?.party;
        const tokens = this.tokensByParty.get(party) ?? [];
        if (tokens.at(-1) !== token) tokens.push(token);
        this.tokensByParty.set(party, tokens);
      }
    }
  }

  on(level: string): Surroundings {
    if (!this.surroundings.has(level)) this.surroundings.set(level, surroundingsOf(this.truth, this.stage, level));
    return this.surroundings.get(level)!;
  }

  partyOf(player: string): PartyTokens {
    const { truth, stage, parties, investigators } = this;
    if (!parties.has(player)) {
      const isShared = sceneOfStage(stage).exploration === "shared";
      const among = isShared ? investigators : (this.tokensByParty.get(truth.players.get(player)?.party) ?? []);
      const mapped = tokensMappedThrough(truth, stage, player, among);
      parties.set(player, {
        mapped,
        sensed: tokensSensedThrough(truth, stage, player, mapped),
        owned: tokensOwnedBy(truth, stage, player, mapped),
      });
    }
    return parties.get(player)!;
  }
}
