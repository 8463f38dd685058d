// Who shares their senses with whom.
import type { JSX } from "preact";
import type { Player, Pooling } from "../../../../schemas/wire/messages.ts";
import { inBackground, t } from "../../basics/text.ts";
import { sceneOfProtection } from "../../platform/documents.ts";
import { Button } from "../../ui/controls.tsx";
import { ToolSection } from "../../ui/section.tsx";
import type { KeeperConnection } from "../connection.ts";
import { placeWithParty } from "../play/late-joiner.ts";

function Member({
  connection,
  player,
  stage,
}: {
  connection: KeeperConnection;
  player: Player;
  stage: string | undefined;
}): JSX.Element {
  const parties = connection.players.map((_, index) => String(index + 1));
  const user = game.users.get(player.id);
  const scene = stage === undefined ? undefined : sceneOfProtection(stage);
  const join = (party: string): void =>
    inBackground(connection.command({ kind: "SetParty", player: player.id, party }));
  return (
    <div class="keyhole-field" role="group" aria-label={player.name}>
      <div class="keyhole-row">
        <b>{player.name}</b>
        <select
          aria-label={t("partyOf", { name: player.name })}
          value={player.party}
          onChange={({ currentTarget }) => join(currentTarget.value)}
        >
          <option value={player.id}>{t("alone")}</option>
          {[...new Set([...parties, player.party])]
            .filter((party) => party !== player.id)
            .map((party) => (
              <option value={party}>{t("party", { party })}</option>
            ))}
        </select>
      </div>
      {scene && user && connection.players.length > 1 && (
        <Button label={t("placeWithParty")} act={() => placeWithParty(connection.command, scene, user)} />
      )}
    </div>
  );
}

function PoolingRow({
  connection,
  member: { party, pooling },
}: {
  connection: KeeperConnection;
  member: Player;
}): JSX.Element {
  const pool = (chosen: string): void =>
    inBackground(connection.command({ kind: "SetPooling", party, pooling: chosen as Pooling }));
  return (
    <label class="keyhole-row">
      <span>{t("partyShares", { party })}</span>
      <select value={pooling} onChange={({ currentTarget }) => pool(currentTarget.value)}>
        <option value="senses">{t("pooling-senses")}</option>
        <option value="map">{t("pooling-map")}</option>
      </select>
    </label>
  );
}

/** `stage` is the protected scene in view, if there is one. */
export function Parties({
  connection,
  stage,
}: {
  connection: KeeperConnection;
  stage: string | undefined;
}): JSX.Element | null {
  const parties = new Map(
    connection.players.filter(({ id, party }) => party !== id).map((player) => [player.party, player]),
  );
  return connection.players.length === 0 ? null : (
    <ToolSection name="parties">
      {connection.players.map((player) => (
        <Member key={player.id} connection={connection} player={player} stage={stage} />
      ))}
      {[...parties].map(([party, member]) => (
        <PoolingRow key={party} connection={connection} member={member} />
      ))}
      <p class="keyhole-hint">{t("partyHint")}</p>
    </ToolSection>
  );
}
