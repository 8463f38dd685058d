import type { JSX } from "preact";
import type { Way } from "../../../../schemas/wire/messages.ts";
import { MODULE } from "../../basics/settings.ts";
import { inBackground, t } from "../../basics/text.ts";
import { authorityUrl } from "../../connection/address.ts";
import { askMeAboutLuck, isAskedAboutLuck } from "../../contests/luck.ts";
import { askForOpenRoll, playersAnnouncements, playersCard } from "../../contests/players-card.tsx";
import { chooseContest } from "../../contests/players-controls.tsx";
import { protectionIdOn, viewedSceneId } from "../../platform/documents.ts";
import { Announcements } from "../../ui/announcements.tsx";
import { Button, Light } from "../../ui/controls.tsx";
import { Section } from "../../ui/section.tsx";
import type { Player } from "../player.ts";
import { Doors } from "./doors.tsx";
import { ListenButtons } from "./listen-buttons.tsx";
import { Gaits, OwnListenings } from "./listening.tsx";

const CARDS_SHOWN = 20;
const TONES = { unpaired: "grey", waiting: "amber", reconnecting: "red", playing: "green" } as const;

function Floors({ player }: { player: Player }): JSX.Element | null {
  const { floor, floors = [] } = player.disclosed?.scenery ?? {};
  const lookAt = (id: string): void => inBackground(player.intend({ kind: "LookAt", floor: Number(id) }));
  return floors.length < 2 ? null : (
    <label class="keyhole-row">
      <span>{t("floor")}</span>
      <select value={floor} onChange={({ currentTarget }) => lookAt(currentTarget.value)}>
        {floors.toReversed().map(({ id, name }) => (
          <option value={id}>{name}</option>
        ))}
      </select>
    </label>
  );
}

function Ways({ player }: { player: Player }): JSX.Element | null {
  const { lists, attributes } = player.disclosed ?? {};
  const ways = lists?.Ways.ways ?? [];
  const labelOf = ({ entity, id, climb }: Way): string => {
    const count = Math.abs(climb);
    const teleports = ways.filter((way) => way.entity === entity && way.climb === 0);
    const stairs = t(climb > 0 ? "way-up" : "way-down", { count });
    const teleport = teleports.length > 1 ? t("way-numbered", { number: id - teleports[0]!.id + 1 }) : t("way-through");
    const label = climb === 0 ? teleport : stairs;
    return ways.every((way) => way.entity === entity)
      ? label
      : t("wayOf", { name: attributes!.get(entity)?.name ?? t("aShape"), way: label });
  };
  return ways.length === 0 ? null : (
    <div class="keyhole-ways" role="group" aria-label={t("ways")}>
      {ways.map((way) => (
        <Button
          key={`${way.entity} ${way.id}`}
          label={labelOf(way)}
          act={() => player.intend({ kind: "TakeWay", entity: way.entity, way: way.id })}
        />
      ))}
    </div>
  );
}

function LuckChoice(): JSX.Element | null {
  return game.settings.get(MODULE, "offersLuck") ? (
    <label class="keyhole-row">
      <input
        type="checkbox"
        checked={isAskedAboutLuck(game.user)}
        onChange={({ currentTarget }) => inBackground(askMeAboutLuck(currentTarget.checked))}
      />
      {t("askMeAboutLuck")}
    </label>
  ) : null;
}

const adviceFor = ({ diagnosis: { obstacle } }: Player): string | null =>
  obstacle && t(`tell-${obstacle}`, { address: authorityUrl() ?? "" });

export function PlayerPanel({ player }: { player: Player }): JSX.Element {
  const { situation, contests } = player;
  const character = (canvas.ready && canvas.tokens!.controlled[0]?.actor) || game.user.character;
  return (
    <>
      <p class="keyhole-row" role="status">
        <Light tone={TONES[situation]} />
        <span>{t(`situation-${situation}`)}</span>
      </p>
      {player.diagnosis.obstacle && <p class="keyhole-problem">{adviceFor(player)}</p>}
      <Floors player={player} />
      <Gaits player={player} />
      <Doors player={player} />
      <OwnListenings player={player} />
      <Section name="yourContests">
        <div class="keyhole-buttons">
          {character && (
            <Button
              label={t("startContest")}
              act={() => chooseContest(player, character)}
              disabled={situation !== "playing"}
            />
          )}
          <Button label={t("askNext")} act={askForOpenRoll(player, 0)} disabled={situation !== "playing"} />
        </div>
        <LuckChoice />
        {contests.cards.size === 0 && <p class="keyhole-hint">{t("noContests")}</p>}
        <ul>
          {[...contests.cards.keys()]
            .slice(-CARDS_SHOWN)
            .reverse()
            .map((id) => (
              <li key={id} class="keyhole-card">
                {playersCard(player, id)}
              </li>
            ))}
        </ul>
      </Section>
    </>
  );
}

/** For stairs, and where a frozen or empty scene would otherwise look like a fault. */
function Prompt({ player }: { player: Player }): JSX.Element | null {
  const { situation } = player;
  if (protectionIdOn(viewedSceneId()) === undefined) return null;
  if (situation === "playing")
    return (
      <>
        <Ways player={player} />
        {player.check.hasFailed("doors") && (
          <div class="keyhole-door-buttons">
            <Doors player={player} />
          </div>
        )}
      </>
    );
  return (
    <p class="keyhole-banner" role="status">
      {t(situation === "reconnecting" ? "situation-reconnecting" : "situation-waiting")}
      {player.diagnosis.obstacle && <small>{adviceFor(player)}</small>}
    </p>
  );
}

/** Over the canvas. The captions' region is always there, since a screen reader announces only changes to one. */
export function PlayerBanner({ player }: { player: Player }): JSX.Element {
  return (
    <>
      <Prompt player={player} />
      <ListenButtons player={player} />
      <Announcements lines={playersAnnouncements(player)} />
      <div class="keyhole-captions" role="log" aria-live="polite" aria-label={t("captions")}>
        {player.captions.lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
    </>
  );
}
