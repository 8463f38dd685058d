// Setting a contest up, in the sidebar or on a player's proposal.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Manner, Policy } from "../../../schemas/wire/messages.ts";
import { t } from "../basics/text.ts";
import { Button } from "../ui/controls.tsx";
import { Against, DraftFields, draftFrom, Select } from "./draft-fields.tsx";
import { commandFor, isBySkill, suggested, type Draft } from "./draft.ts";
import type { KeepersContests } from "./keepers-contests.ts";
import { everyone, idOf, nameOf, type Participant } from "./participants.ts";

export const MANNERS: readonly Manner[] = ["skill", "trial", "melee", "firearm", "sanity"];

interface Props {
  readonly contests: KeepersContests;
  /** A proposal has an id, and its caller stays. */
  readonly initial: Draft;
  readonly manners: readonly Manner[];
  readonly children?: JSX.Element;
}

/** Namesakes are numbered, so that the keeper can tell six cultists apart. */
export function choicesOf(participants: readonly Participant[]): [string, string][] {
  const names = participants.map(nameOf);
  return participants.map((participant, index) => {
    const [name, namesakes] = [names[index]!, participants.filter((_, other) => names[other] === names[index])];
    const number = namesakes.indexOf(participant) + 1;
    return [idOf(participant), namesakes.length > 1 ? t("namesake", { name, number }) : name];
  });
}

/** Give it a new key to begin again from `initial`. */
export function DraftForm({ contests, initial, manners, children }: Props): JSX.Element {
  const [edited, setEdited] = useState<Draft>();
  const form = useRef<HTMLFormElement>(null);
  const draft = suggested(edited ?? initial);
  const participants = [
    ...new Map([...everyone(), ...draft.callers, draft.opponent].map((each) => [idOf(each), each])).values(),
  ];
  const isProposed = initial.id !== undefined;

  const change = ({ target }: Event): void => {
    const { name, value } = target as HTMLSelectElement;
    const now = draftFrom(draft, new FormData(form.current!));
    const participant = participants.find((each) => idOf(each) === value)!;
    // What follows from the changed field is suggested afresh.
    const afresh = { opposing: undefined, range: undefined, losses: undefined };
    const startOver = { ...afresh, using: undefined, dice: undefined, callers: [draft.callers[0]!] };
    const changes: Record<string, Partial<Draft>> = {
      manner: { manner: value as Manner, ...(!(isBySkill(value as Manner) && isBySkill(draft.manner)) && startOver) },
      caller: { ...afresh, callers: [participant], using: undefined },
      opponent: { ...afresh, opponent: participant },
      using: isBySkill(draft.manner) ? afresh : { range: undefined },
    };
    setEdited({ ...now, ...changes[name] });
  };
  const roll = (policy?: Policy) => (): Promise<unknown> =>
    contests.command(commandFor({ ...draftFrom(draft, new FormData(form.current!)), policy }));
  const isOpen = contests.book.worldPolicy === "declassified";
  const mannerChoices = manners.map((each) => [each, t(`manner-${each}`)] as const);
  return (
    <form class="keyhole-form" ref={form} onChange={change} onSubmit={(event) => event.preventDefault()}>
      {manners.length > 1 && <Select name="manner" label={t("manner")} value={draft.manner} choices={mannerChoices} />}
      {!isProposed && (
        <Select name="caller" label={t("caller")} value={idOf(draft.callers[0]!)} choices={choicesOf(participants)} />
      )}
      <DraftFields draft={draft} isProposed={isProposed}>
        <Against name="opponent" value={idOf(draft.opponent)} choices={choicesOf(participants)} />
      </DraftFields>
      <div class="keyhole-buttons">
        <Button label={t("roll")} act={roll()} />
        <Button label={t(isOpen ? "rollClosed" : "rollOpen")} act={roll(isOpen ? "net-outcome" : "declassified")} />
        {children}
      </div>
    </form>
  );
}
