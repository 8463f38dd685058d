// How a keeper starts a contest from a sheet, the token HUD or a macro.
import type { ContestsReceived } from "../../client/view/contests-received.ts";
import { inBackground, notify, t } from "../basics/text.ts";
import type { KeeperConnection } from "../keeper/connection.ts";
import { protectionIdOn } from "../platform/documents.ts";
import { gameSystem } from "../systems/current.ts";
import type { RollHandlers, VaultView } from "../systems/interface/game-system.ts";
import { ask } from "../ui/dialogs.tsx";
import { addHudButton, publishApi } from "./api.ts";
import { DraftFields, draftFrom, mayBeGroup } from "./draft-fields.tsx";
import { commandFor, findArmament, suggested, type Draft } from "./draft.ts";
import {
  everyone,
  isInvestigator,
  nameOf,
  participantOfActor,
  participantOfToken,
  selected,
  targeted,
  type Participant,
} from "./participants.ts";

export function addKeepersControls(connection: KeeperConnection, book: ContestsReceived, vault: VaultView): void {
  async function start(draft: Draft): Promise<string> {
    const command = commandFor(draft);
    await connection.command(command);
    return command.contest;
  }

  async function confirm(given: Draft): Promise<void> {
    const draft = suggested(given);
    const [ticksAll, opponent] = [mayBeGroup(draft), nameOf(draft.opponent)];
    const title = ticksAll
      ? t(draft.manner === "sanity" ? "sanityFor" : "contestAgainst", { name: opponent })
      : t(`title-${draft.manner}`, { caller: nameOf(draft.callers[0]!), opponent });
    const body = (
      <div class="keyhole-form">
        <DraftFields draft={draft} ticksAll={ticksAll} />
      </div>
    );
    const form = await ask({ title, body, yes: t("roll"), isRoutine: true });
    const answer = form && draftFrom(draft, form, ticksAll);
    if (answer?.callers.length === 0) notify("warn", t("nobodyTicked"));
    else if (answer) await start(answer);
  }

  const isHidden = ({ actor, token }: Participant): boolean =>
    protectionIdOn(token?.parent?.id) !== undefined || vault.isVaulted(token?.actorId ?? actor.id ?? "");

  /** Those whom the keeper has pointed at, or else those who see the NPC. */
  function investigatorsFacing({ token }: Participant): Participant[] {
    const all = everyone().filter(isInvestigator);
    const sighters = connection.latest("Sightings", protectionIdOn(token?.parent?.id))?.players ?? [];
    const seeing = all.filter(({ actor }) =>
      sighters.some(
        ({ player, tokens }) =>
          tokens.includes(token?.id ?? "") && actor.testUserPermission(game.users.get(player)!, "OWNER"),
      ),
    );
    const groups = [targeted().filter(isInvestigator), selected().filter(isInvestigator)];
    return groups.find(({ length }) => length > 0) ?? seeing;
  }

  function opposeWith(participant: Participant, using?: string): void {
    const target = targeted().find(({ actor }) => actor !== participant.actor);
    const facing = investigatorsFacing(participant);
    // Someone whom the NPC may hear need not see it.
    const likeliest = facing.length > 0 ? facing : everyone().filter(isInvestigator);
    const callers = isInvestigator(participant) ? [participant] : likeliest.slice(0, Math.max(1, targeted().length));
    const opponent = isInvestigator(participant) ? target : participant;
    if (callers.length === 0 || opponent === undefined) return notify("warn", t("targetFirst"));
    const side = isInvestigator(participant) ? "using" : "opposing";
    inBackground(confirm({ manner: "skill", callers, opponent, [side]: using }));
  }

  const needsKeyhole = (participant: Participant): boolean => [participant, ...targeted()].some(isHidden);
  const handlers: RollHandlers = {
    attack(actor, using) {
      const [caller, [opponent]] = [participantOfActor(actor), targeted()];
      if (!needsKeyhole(caller)) return false;
      const manner = findArmament(caller, "firearm", using) ? "firearm" : "melee";
      if (opponent === undefined) notify("warn", t("targetFirst"));
      else {
        // Against an investigator there is nothing to ask: their player chooses how to meet it.
        const isPlain = manner === "melee" && isInvestigator(opponent);
        inBackground((isPlain ? start : confirm)({ manner, callers: [caller], opponent, using }));
      }
      return true;
    },
    oppose(actor, using) {
      const participant = participantOfActor(actor);
      if (needsKeyhole(participant)) opposeWith(participant, using);
      return needsKeyhole(participant);
    },
    sanity(creature) {
      const opponent = participantOfActor(creature);
      if (!isHidden(opponent)) return false;
      inBackground(confirm({ manner: "sanity", callers: investigatorsFacing(opponent), opponent }));
      return true;
    },
  };
  gameSystem().rolls.intercept(handlers, vault);

  addHudButton((token) => opposeWith(participantOfToken(token)!));

  publishApi({
    start: async ({ by, against, open, ...rest }) => {
      const participantOf = (actor: Actor, token?: TokenDocument): Participant =>
        token ? { actor, token } : participantOfActor(actor);
      const callers = by.map(({ actor, token }) => participantOf(actor!, token));
      const opponent = against?.actor ? participantOf(against.actor, against.token) : targeted()[0];
      if (opponent === undefined) throw new Error(t("targetFirst"));
      const policy = open === undefined ? undefined : open ? "declassified" : "net-outcome";
      return start({ ...rest, callers, opponent, policy, toTable: open === "table" });
    },
    outcomeOf: (id) => book.contests.get(id)?.outcome ?? null,
  });
}
