import type { ComponentChildren, JSX } from "preact";
import { MODULE } from "../basics/settings.ts";
import { inBackground, t, type TextKey } from "../basics/text.ts";

interface FoldProps {
  readonly name: TextKey;
  readonly isOpen?: boolean;
  readonly onToggle?: (isOpen: boolean) => void;
  readonly children: ComponentChildren;
}

/** A part of the tab under a heading that folds it away. */
export function Fold({ name, isOpen, onToggle, children }: FoldProps): JSX.Element {
  return (
    <section aria-label={t(name)}>
      <details class="keyhole-fold" open={isOpen} onToggle={({ currentTarget }) => onToggle?.(currentTarget.open)}>
        <summary>
          <h4>{t(name)}</h4>
        </summary>
        <div class="keyhole-form">{children}</div>
      </details>
    </section>
  );
}

export const registerFolds = (): void =>
  game.settings.register(MODULE, "unfolded", { config: false, type: String, default: "", scope: "client" });

const unfolded = (): string[] => game.settings.get(MODULE, "unfolded").split(" ").filter(Boolean);

/** Folded to begin with, and then as this browser last left it. */
export function ToolSection({ name, children }: Pick<FoldProps, "name" | "children">): JSX.Element {
  const keep = (isOpen: boolean): void => {
    const others = unfolded().filter((each) => each !== name);
    inBackground(game.settings.set(MODULE, "unfolded", [...others, ...(isOpen ? [name] : [])].join(" ")));
  };
  return (
    <Fold name={name} isOpen={unfolded().includes(name)} onToggle={keep}>
      {children}
    </Fold>
  );
}

/** What play needs, or what may wait for an answer, is never folded. */
export function Section({ name, children }: Pick<FoldProps, "name" | "children">): JSX.Element {
  return (
    <section aria-label={t(name)}>
      <h4>{t(name)}</h4>
      {children}
    </section>
  );
}
