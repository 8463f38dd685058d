import type { JSX } from "preact";
import type { Player } from "../../../../schemas/wire/messages.ts";
import { t } from "../../basics/text.ts";
import { authorityUrl } from "../../connection/address.ts";
import { protectionIdOn, tokenNameOn, viewedStage } from "../../platform/documents.ts";
import type { Trouble } from "../../platform/socket/messages.ts";
import { Light, Menu, type Tone } from "../../ui/controls.tsx";
import { Section } from "../../ui/section.tsx";
import type { KeeperConnection } from "../connection.ts";
import type { SeeAs } from "../play/see-as.ts";
import { playerChoices } from "./parts.tsx";

function lightOf(report: Trouble | undefined, { id, connections }: Player): [Tone, string] {
  const user = game.users.get(id);
  if (!user?.active) return ["grey", t("playerAway")];
  if (report === undefined && connections === 0) return ["red", t("playerSilent")];
  if (report !== undefined && report !== "none")
    return ["red", t(`player-${report}`, { address: authorityUrl() ?? "" })];
  if (connections === 0) return ["amber", t("playerSigningIn")];
  const scene = game.scenes.active;
  const owns = (token: TokenDocument): boolean =>
    game.actors.get(token.actorId ?? "")?.testUserPermission(user, "OWNER") ?? false;
  if (!scene || protectionIdOn(scene.id) === undefined) return ["green", t("playerConnected")];
  const tokens = scene.tokens.filter(owns);
  if (tokens.length === 0) return ["amber", t("playerNoToken")];
  return tokens.some(({ sight }) => sight.enabled) ? ["green", t("playerConnected")] : ["amber", t("playerNoVision")];
}

interface Props {
  readonly connection: KeeperConnection;
  readonly seeAs: SeeAs;
  readonly troubles: ReadonlyMap<string, Trouble>;
  /** More lines for a player's row. */
  readonly notesOn: (playerId: string) => JSX.Element;
}

function PlayerRow({ troubles, notesOn, player }: Props & { player: Player }): JSX.Element {
  const [tone, words] = lightOf(troubles.get(player.id), player);
  const targets = player.targets.flatMap((id) => tokenNameOn(player.targetStage, id) ?? []);
  return (
    <li data-player={player.id}>
      <div class="keyhole-row">
        <Light tone={tone} />
        <b>{player.name}</b>
        {tone !== "red" && tone !== "amber" && <span class="keyhole-hint">{words}</span>}
      </div>
      <p class="keyhole-problem" role="status">
        {(tone === "red" || tone === "amber") && words}
      </p>
      {notesOn(player.id)}
      {targets.length > 0 && <p class="keyhole-hint">{t("targets", { names: targets })}</p>}
      {player.asksOpenRoll && <p class="keyhole-hint">{t("asksNext")}</p>}
    </li>
  );
}

export function Players(props: Props): JSX.Element {
  const { connection, seeAs } = props;
  const stage = viewedStage();
  return (
    <Section name="players">
      <ul>
        {connection.players.map((player) => (
          <PlayerRow key={player.id} {...props} player={player} />
        ))}
      </ul>
      {connection.players.length === 0 && <p class="keyhole-hint">{t("noPlayers")}</p>}
      {stage !== undefined && (
        <Menu
          label={t("seeAs")}
          choices={playerChoices(connection, t("seeAll"))}
          value={seeAs.player ?? ""}
          choose={(player) => seeAs.choose(player || null)}
        />
      )}
      {stage !== undefined && seeAs.unseen.length > 0 && (
        <ul class="keyhole-unseen" aria-label={t("unseen")}>
          {seeAs.unseen.map(({ token, why }) => (
            <li key={token}>{t(`unseen-${why}`, { name: tokenNameOn(stage, token) ?? "" })}</li>
          ))}
        </ul>
      )}
    </Section>
  );
}
