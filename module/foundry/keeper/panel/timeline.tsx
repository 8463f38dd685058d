import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { UndoableAct } from "../../../../schemas/wire/messages.ts";
import type { TimelineContext } from "../../../client/timeline/context.ts";
import { Timeline } from "../../../client/timeline/timeline.tsx";
import { Undo } from "../../../client/timeline/undo.tsx";
import { locale, named, t } from "../../basics/text.ts";
import { viewedStage } from "../../platform/documents.ts";
import { Fold, Section } from "../../ui/section.tsx";
import type { KeeperConnection } from "../connection.ts";
import { ShowMe } from "./parts.tsx";

const say: TimelineContext["say"] = (word, values = {}) =>
  t(word, typeof values.skill === "string" ? { ...values, skill: named(values.skill) } : values);

const contextOf = ({ command }: KeeperConnection): TimelineContext => ({ say, locale: locale(), command });

export function UndoSection({ connection }: { connection: KeeperConnection }): JSX.Element {
  const showMe = ({ stage, place }: UndoableAct): JSX.Element | undefined =>
    place && canvas.ready && stage === viewedStage() ? <ShowMe at={place} /> : undefined;
  return (
    <Section name="undoLast">
      <Undo {...contextOf(connection)} undoable={connection.latest("Undoable")?.acts ?? []} extra={showMe} />
    </Section>
  );
}

/** It reads nothing until it is opened. */
export function TimelineSection({ connection }: { connection: KeeperConnection }): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  if (connection.players.length === 0) return null;
  return (
    <Fold name="timeline" onToggle={setOpen}>
      <p class="keyhole-hint">{t("timelineOpen")}</p>
      {isOpen && <Timeline {...contextOf(connection)} players={connection.players} />}
    </Fold>
  );
}
