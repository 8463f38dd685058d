// Contests in a player's tab.
import type { JSX } from "preact";
import { MODULE } from "../basics/settings.ts";
import { inBackground, t } from "../basics/text.ts";
import { Button } from "../ui/controls.tsx";
import { Section } from "../ui/section.tsx";
import { askMeAboutLuck, isAskedAboutLuck } from "./participants.ts";
import { askForOpenRoll, playersCard } from "./players-card.tsx";
import type { PlayersContests } from "./players-contests.ts";
import { chooseContest } from "./players-controls.tsx";

const CARDS_SHOWN = 20;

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

export function PlayersContestsSection({
  contests,
  isPlaying,
}: {
  contests: PlayersContests;
  isPlaying: boolean;
}): JSX.Element {
  const character = (canvas.ready && canvas.tokens!.controlled[0]?.actor) || game.user.character;
  return (
    <Section name="yourContests">
      <div class="keyhole-buttons">
        {character && (
          <Button label={t("startContest")} act={() => chooseContest(contests, character)} disabled={!isPlaying} />
        )}
        <Button label={t("askNext")} act={askForOpenRoll(contests, 0)} disabled={!isPlaying} />
      </div>
      <LuckChoice />
      {contests.cards.size === 0 && <p class="keyhole-hint">{t("noContests")}</p>}
      <ul>
        {[...contests.cards.keys()]
          .slice(-CARDS_SHOWN)
          .reverse()
          .map((id) => (
            <li key={id} class="keyhole-card">
              {playersCard(contests, id)}
            </li>
          ))}
      </ul>
    </Section>
  );
}
