// How a player proposes a contest from their sheet, the token HUD or a macro.
import type { Manner } from "../../../schemas/wire/messages.ts";
import { inBackground, notify, t } from "../basics/text.ts";
import { protectionIdOn, viewedSceneId } from "../platform/documents.ts";
import { aliasOf } from "../platform/local-ids.ts";
import { trueActorOf } from "../player/placeholder-actor.ts";
import { gameSystem } from "../systems/current.ts";
import { ask } from "../ui/dialogs.tsx";
import { addHudButton, publishApi } from "./api.ts";
import { abilityChoices, Against, ExtraDice, Select, weaponChoices } from "./draft-fields.tsx";
import { findArmament, MANOEUVRE } from "./draft.ts";
import type { PlayersContests } from "./players-contests.ts";

const target = (): TokenDocument | undefined => [...game.user.targets][0]?.document;

function mannerOf(actor: Actor, using: string): Manner {
  if (using === MANOEUVRE) return "melee";
  return (["firearm", "melee"] as const).find((manner) => findArmament({ actor }, manner, using)) ?? "skill";
}

/** Null if it was not taken. The player has then been told why. */
async function propose(
  contests: PlayersContests,
  actor: Actor,
  using: string,
  dice = 0,
  manner = mannerOf(actor, using),
  token: TokenDocument | null | undefined = target(),
): Promise<string | null> {
  const unloaded = gameSystem().sheets.whyUnloaded(actor.name, findArmament({ actor }, manner, using));
  if (unloaded) {
    notify("warn", unloaded);
    return null;
  }
  const [contest, entity] = [foundry.utils.randomID(), aliasOf(token?.id ?? null)];
  const against = { entity: entity ?? 0, token: entity === undefined ? (token?.uuid ?? undefined) : undefined };
  const move = { manner, using, isManoeuvre: using === MANOEUVRE, dice };
  return (await contests.intend({ kind: "Propose", contest, actor: actor.id!, ...move, ...against })) ? contest : null;
}

/** The target can be chosen here too, since Foundry's own way needs a pointer. */
export async function chooseContest(contests: PlayersContests, actor: Actor): Promise<void> {
  const choices = [
    ...weaponChoices({ actor }, "melee"),
    ...weaponChoices({ actor }, "firearm"),
    ...abilityChoices({ actor }),
  ];
  // An open scene holds tokens that this player cannot see, so there the list has only their target.
  const scene = protectionIdOn(viewedSceneId()) === undefined ? undefined : game.scenes.get(viewedSceneId()!);
  const tokens = [
    ...new Set([target() ?? [], scene?.tokens.filter(({ actorId }) => actorId !== actor.id) ?? []].flat()),
  ];
  const targets = tokens.map(({ id, name }) => [id!, name || t("aShape")] as const);
  const body = (
    <div class="keyhole-form">
      <div class="keyhole-row">
        <Select name="using" label={t("using")} choices={choices} value={choices[0]?.[0]} />
        <ExtraDice name="dice" label={t("extraDice")} />
      </div>
      <Against name="target" choices={[["", t("keepersChoice")], ...targets]} value={target()?.id ?? ""} />
    </div>
  );
  const form = await ask({ title: t("startContest"), body, yes: t("propose"), isRoutine: true });
  const using = form?.get("using") as string | undefined;
  if (!form || !using) return;
  const token = tokens.find(({ id }) => id === form.get("target")) ?? null;
  await propose(contests, actor, using, Number(form.get("dice")), undefined, token);
}

export function addPlayersControls(contests: PlayersContests): void {
  // The system's own cards need the target's actor, which this browser lacks for anything in the vault.
  const take = (actor: Actor, using: string): boolean => {
    const needsKeyhole =
      protectionIdOn(viewedSceneId()) !== undefined || (target() !== undefined && !trueActorOf(target()));
    if (needsKeyhole) inBackground(propose(contests, actor, using));
    return needsKeyhole;
  };
  const refuseSanity = (): boolean => {
    const isRefused = [...game.user.targets].some(({ document }) => !trueActorOf(document));
    if (isRefused) notify("warn", t("onlyTheKeeperCan"));
    return isRefused;
  };
  const noVault = { isVaulted: () => false, isUnsent: () => false };
  gameSystem().rolls.intercept({ attack: take, oppose: take, sanity: refuseSanity }, noVault);

  addHudButton((token) => inBackground(chooseContest(contests, token.actor!)));

  publishApi({
    async start({ by: [first], using, dice, manner, against }) {
      if (using === undefined) throw new Error(t("lacksChoice", { name: first!.actor!.name }));
      return propose(contests, first!.actor!, using, dice, manner === "skill" ? undefined : manner, against?.token);
    },
    outcomeOf: (id) => contests.resultOf(contests.cards.get(id))?.outcome ?? null,
  });
}
