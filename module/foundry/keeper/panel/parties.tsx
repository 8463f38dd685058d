// Who shares their senses with whom, and bringing a late player to the others.
import type { JSX } from "preact";
import { toPixels } from "../../../../geometry/basics/fixed.ts";
import type { Player } from "../../../../schemas/wire/messages.ts";
import type { Command } from "../../../client/vault/vault-replica.ts";
import { t } from "../../basics/text.ts";
import { protectionIdOn, sceneOfProtection } from "../../platform/documents.ts";
import { Button, Menu, type Choices } from "../../ui/controls.tsx";
import { ToolSection } from "../../ui/section.tsx";
import type { KeeperConnection } from "../connection.ts";

/** Puts a player's token beside another investigator, making one if need be, and gives them that one's map. */
async function placeWithParty(command: Command, scene: Scene.Stored, user: User.Stored): Promise<void> {
  const owned = game.actors.filter((actor) => actor.testUserPermission(user, "OWNER"));
  // Of several actors, a pet or a car may be one, so only the chosen character will do.
  const actor = user.character ?? (owned.length === 1 ? owned[0] : undefined);
  if (!actor) throw new Error(t("noCharacter", { name: user.name }));
  const stage = protectionIdOn(scene.id)!;
  const { at, level, elevation, beside } = (await command({ kind: "FindPlace", stage, player: user.id })).place!;
  await command({ kind: "ShareMap", stage, from: beside, player: user.id });

  const existing = scene.tokens.find(({ actorId }) => actorId === actor.id);
  const token = existing ?? (await actor.getTokenDocument({}, { parent: scene } as never));
  const { width, height } = token.getSize();
  const corner = { x: Math.round(toPixels(at.x) - width / 2), y: Math.round(toPixels(at.y) - height / 2) };
  const place = { ...corner, elevation, ...(level && { level }) };
  if (existing) await existing.move({ ...place, action: "displace" });
  else await scene.createEmbeddedDocuments("Token", [{ ...token.toObject(), ...place }] as never);
}

interface Props {
  readonly connection: KeeperConnection;
  /** The protected scene in view, if there is one. */
  readonly stage: string | undefined;
}

function Member({ connection, stage, player }: Props & { player: Player }): JSX.Element {
  const parties = connection.players.map((_, index) => String(index + 1));
  const user = game.users.get(player.id);
  const scene = stage === undefined ? undefined : sceneOfProtection(stage);
  const others = [...new Set([...parties, player.party])].filter((party) => party !== player.id);
  const choices: Choices = [[player.id, t("alone")], ...others.map((party) => [party, t("party", { party })] as const)];
  const join = (party: string): Promise<unknown> => connection.command({ kind: "SetParty", player: player.id, party });
  return (
    <div class="keyhole-field" role="group" aria-label={player.name}>
      <div class="keyhole-row">
        <b>{player.name}</b>
        <Menu label={t("partyOf", { name: player.name })} isBare choices={choices} value={player.party} choose={join} />
      </div>
      {scene && user && connection.players.length > 1 && (
        <Button label={t("placeWithParty")} act={() => placeWithParty(connection.command, scene, user)} />
      )}
    </div>
  );
}

export function Parties({ connection, stage }: Props): JSX.Element | null {
  const parties = new Map(
    connection.players.filter(({ id, party }) => party !== id).map((player) => [player.party, player]),
  );
  return connection.players.length === 0 ? null : (
    <ToolSection name="parties">
      {connection.players.map((player) => (
        <Member key={player.id} connection={connection} player={player} stage={stage} />
      ))}
      {[...parties].map(([party, member]) => (
        <Menu
          key={party}
          label={t("partyShares", { party })}
          choices={(["senses", "map"] as const).map((each) => [each, t(`pooling-${each}`)])}
          value={member.pooling}
          choose={(pooling) => connection.command({ kind: "SetPooling", party, pooling })}
        />
      ))}
      <p class="keyhole-hint">{t("partyHint")}</p>
    </ToolSection>
  );
}
