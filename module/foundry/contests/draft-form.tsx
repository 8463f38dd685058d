// Setting a contest up, in the sidebar or on a player's proposal.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Manner, Policy } from "../../../schemas/wire/messages.ts";
import { t } from "../basics/text.ts";
import { Button } from "../ui/controls.tsx";
import { DraftFields, draftFrom, Select } from "./draft-fields.tsx";
import { commandFor, suggested, type Draft } from "./draft.ts";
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
    const count = (among: string[]): number => among.filter((name) => name === names[index]).length;
    return [
      idOf(participant),
      count(names) > 1
        ? t("namesake", { name: names[index]!, number: count(names.slice(0, index + 1)) })
        : names[index]!,
    ];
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
    const isBySkill = (manner: string): boolean => manner === "skill" || manner === "trial";
    const changes: Record<string, Partial<Draft>> = {
      manner: {
        manner: value as Manner,
        ...(!(isBySkill(value) && isBySkill(draft.manner)) && {
          ...afresh,
          using: undefined,
          dice: undefined,
          callers: [draft.callers[0]!],
        }),
      },
      caller: { ...afresh, callers: [participant], using: undefined },
      opponent: { ...afresh, opponent: participant },
      using: isBySkill(draft.manner) ? afresh : { range: undefined },
    };
    setEdited({ ...now, ...changes[name] });
  };
  const roll = (policy?: Policy) => (): Promise<unknown> =>
    contests.command(commandFor({ ...draftFrom(draft, new FormData(form.current!)), policy }));
  const isOpen = contests.book.worldPolicy === "declassified";
  return (
    <form class="keyhole-form" ref={form} onChange={change} onSubmit={(event) => event.preventDefault()}>
      {manners.length > 1 && (
        <Select
          name="manner"
          label={t("manner")}
          value={draft.manner}
          choices={manners.map((each) => [each, t(`manner-${each}`)])}
        />
      )}
      {!isProposed && (
        <Select name="caller" label={t("caller")} value={idOf(draft.callers[0]!)} choices={choicesOf(participants)} />
      )}
      <DraftFields draft={draft} isProposed={isProposed}>
        <div class="keyhole-row">
          <span>{t("against")}</span>
          <Select
            name="opponent"
            label={t("opponent")}
            value={idOf(draft.opponent)}
            choices={choicesOf(participants)}
          />
        </div>
      </DraftFields>
      <div class="keyhole-buttons">
        <Button label={t("roll")} act={roll()} />
        <Button label={t(isOpen ? "rollClosed" : "rollOpen")} act={roll(isOpen ? "net-outcome" : "declassified")} />
        {children}
      </div>
    </form>
  );
}
