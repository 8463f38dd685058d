// Who shares their senses with whom.
import type { JSX } from "preact";
import type { Player, Pooling } from "../../../../schemas/wire/messages.ts";
import { inBackground, t } from "../../basics/text.ts";
import { viewedSceneId } from "../../platform/documents.ts";
import { Button } from "../../ui/controls.tsx";
import { ToolSection } from "../../ui/section.tsx";
import type { Keeper } from "../keeper.ts";
import { placeWithParty } from "../play/late-joiner.ts";

function Member({ keeper, player }: { keeper: Keeper; player: Player }): JSX.Element {
  const parties = keeper.players.map((_, index) => String(index + 1));
  const user = game.users.get(player.id);
  const scene = game.scenes.find(({ id }) => id === viewedSceneId() && keeper.statusOf(id).is === "protected");
  const join = (party: string): void => inBackground(keeper.command({ kind: "SetParty", player: player.id, party }));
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
      {scene && user && keeper.players.length > 1 && (
        <Button
          label={t("placeWithParty")}
          act={() => placeWithParty((command) => keeper.command(command), scene, user)}
        />
      )}
    </div>
  );
}

function PoolingRow({ keeper, member: { party, pooling } }: { keeper: Keeper; member: Player }): JSX.Element {
  const pool = (chosen: string): void =>
    inBackground(keeper.command({ kind: "SetPooling", party, pooling: chosen as Pooling }));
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

export function Parties({ keeper }: { keeper: Keeper }): JSX.Element | null {
  const parties = new Map(
    keeper.players.filter(({ id, party }) => party !== id).map((player) => [player.party, player]),
  );
  return keeper.players.length === 0 ? null : (
    <ToolSection name="parties">
      {keeper.players.map((player) => (
        <Member key={player.id} keeper={keeper} player={player} />
      ))}
      {[...parties].map(([party, member]) => (
        <PoolingRow key={party} keeper={keeper} member={member} />
      ))}
      <p class="keyhole-hint">{t("partyHint")}</p>
    </ToolSection>
  );
}
