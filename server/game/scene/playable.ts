import { encodeAttributes } from "../../../schemas/wire/attributes.ts";
import type { Reason } from "../../../schemas/wire/messages.ts";
import { quantities } from "../../../schemas/limits/quantities.ts";
import { quoted, Refusal } from "../../basics/refusal.ts";
import { whyTooLargeToPlay } from "./import.ts";
import { checkCount } from "./limits.ts";
import type { ImportedScene, Scene } from "./model.ts";

/** Throws a Refusal for a scene that is past a limit. */
export function checkPlayable(
  { scene, tokens }: Pick<ImportedScene, "scene" | "tokens">,
  whyTooLarge: (scene: Scene) => Reason | null = whyTooLargeToPlay,
): void {
  const tooLarge = whyTooLarge(scene);
  if (tooLarge !== null) throw new Refusal(tooLarge);
  checkCount(tokens.length, "tokens");

  const ids = new Set<string>();
  for (const token of tokens) {
    if (ids.has(token.id)) throw new Refusal(`two tokens have the id ${quoted(token.id)}`);
    ids.add(token.id);
    // Only an owner is sent the ratings.
    const size = encodeAttributes({
      ...token,
      portrait: null,
      ratings: token.owners.length > 0 ? token.ratings : [],
    }).length;
    const cap = quantities.attributesCap.value;
    if (size > cap) {
      throw new Refusal(`the name and skills of token ${quoted(token.id)} take ${size} bytes, and the limit is ${cap}`);
    }
  }
}
