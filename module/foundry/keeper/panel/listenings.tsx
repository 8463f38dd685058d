// Investigators with an ear to a door, as the keeper sees them.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { TrueListening } from "../../../../schemas/wire/messages.ts";
import { describeCheck } from "../../../../schemas/wire/wording.ts";
import { inBackground, t } from "../../basics/text.ts";
import { viewedStage } from "../../platform/documents.ts";
import { Button } from "../../ui/controls.tsx";
import { Section } from "../../ui/section.tsx";
import type { KeeperConnection } from "../connection.ts";
import { ShowMe } from "./parts.tsx";

const SHOWN = 4;
/** The wire allows 2,000 bytes, and a character takes three at most. */
const CHARACTERS_MAX = 600;

interface ListeningProps {
  readonly connection: KeeperConnection;
  readonly listening: TrueListening;
  /** What the keeper has typed and not sent. */
  readonly text: string;
  readonly setText: (text: string) => void;
}

function ListeningCard({ connection, listening, text, setText }: ListeningProps): JSX.Element {
  const { id, stage, name, at, check, push, told } = listening;
  const answer = (allow: boolean) => (): Promise<unknown> =>
    connection.command({ kind: "AnswerPush", listening: id, allow });
  const dismiss = (): Promise<unknown> =>
    connection.command({ kind: "DismissListening", listening: id }).finally(() => setText(""));
  const tell = (event: Event): void => {
    event.preventDefault();
    // At once, or a second press would tell them again.
    setText("");
    const telling = connection.command({ kind: "TellListener", listening: id, text });
    telling.catch(() => setText(text));
    inBackground(telling);
  };
  return (
    <li class="keyhole-card">
      <div class="keyhole-row">
        <b>{t("listens", { name })}</b>
        {canvas.ready && stage === viewedStage() && <ShowMe at={at} />}
        <Button label={t("dismiss")} act={dismiss} />
      </div>
      <p>{t("listensRolled", { check: describeCheck(t, check) })}</p>
      {push === "asked" && (
        <div class="keyhole-alert">
          <p>{t("asksToPush", { name })}</p>
          <div class="keyhole-buttons">
            <Button label={t("allowPush")} act={answer(true)} />
            <Button label={t("refusePush")} act={answer(false)} />
          </div>
        </div>
      )}
      {told !== "" && <p class="keyhole-hint">{t("toldThem", { text: told })}</p>}
      <form onSubmit={tell}>
        <input
          type="text"
          aria-label={t("whatTheyHear")}
          placeholder={t("whatTheyHear")}
          maxLength={CHARACTERS_MAX}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
        <button type="submit" disabled={text.trim() === ""}>
          {t("tell")}
        </button>
      </form>
    </li>
  );
}

export function Listenings({ connection }: { connection: KeeperConnection }): JSX.Element | null {
  const [drafts, setDrafts] = useState<Record<number, string>>({});
  const listenings = (connection.latest("TrueListenings")?.listenings ?? [])
    .filter(({ id, isOver }) => !isOver || drafts[id])
    .toSorted((one, other) => other.id - one.id)
    .filter(({ push }, index) => push === "asked" || index < SHOWN);
  return listenings.length === 0 ? null : (
    <Section name="listenings">
      <ul>
        {listenings.map((listening) => (
          <ListeningCard
            key={listening.id}
            connection={connection}
            listening={listening}
            text={drafts[listening.id] ?? ""}
            setText={(text) => setDrafts((all) => ({ ...all, [listening.id]: text }))}
          />
        ))}
      </ul>
    </Section>
  );
}
