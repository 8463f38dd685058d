import type { JSX } from "preact";

/** How many of the latest contests have a line. */
export const CONTESTS_ANNOUNCED = 5;

/** For a screen reader, which says each line that is added. It is outside the sidebar, whose tab may be closed. */
export const Announcements = ({ lines }: { lines: readonly (readonly [id: string, line: string])[] }): JSX.Element => (
  <div class="keyhole-spoken" aria-live="polite">
    {lines.map(([id, line]) => (
      <p key={id + line}>{line}</p>
    ))}
  </div>
);
