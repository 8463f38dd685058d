import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { UndoableAct } from "../../../../schemas/wire/messages.ts";
import type { TimelineContext } from "../../../client/timeline/context.ts";
import { Timeline } from "../../../client/timeline/timeline.tsx";
import { Undo } from "../../../client/timeline/undo.tsx";
import { locale, named, t } from "../../basics/text.ts";
import { protectionIdOn, viewedSceneId } from "../../platform/documents.ts";
import { ShowMe } from "../../ui/controls.tsx";
import { Fold, Section } from "../../ui/section.tsx";
import type { Keeper } from "../keeper.ts";

const say: TimelineContext["say"] = (word, values = {}) =>
  t(word, typeof values.skill === "string" ? { ...values, skill: named(values.skill) } : values);

const contextOf = (keeper: Keeper): TimelineContext => ({
  say,
  locale: locale(),
  command: (command) => keeper.command(command),
});

export function UndoSection({ keeper }: { keeper: Keeper }): JSX.Element | null {
  if (keeper.replica.active.length === 0) return null;
  const showMe = ({ stage, place }: UndoableAct): JSX.Element | undefined =>
    place && canvas.ready && stage === protectionIdOn(viewedSceneId()) ? <ShowMe at={place} /> : undefined;
  return (
    <Section name="undoLast">
      <Undo {...contextOf(keeper)} undoable={keeper.news.latest("Undoable")?.acts ?? []} extra={showMe} />
    </Section>
  );
}

/** It reads nothing until it is opened. */
export function TimelineSection({ keeper }: { keeper: Keeper }): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  if (keeper.players.length === 0) return null;
  return (
    <Fold name="timeline" onToggle={setOpen}>
      <p class="keyhole-hint">{t("timelineOpen")}</p>
      {isOpen && <Timeline {...contextOf(keeper)} players={keeper.players} />}
    </Fold>
  );
}
