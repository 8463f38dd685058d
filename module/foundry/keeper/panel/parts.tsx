// What several sections of the keeper's tab share.
import type { JSX } from "preact";
import { toPixels } from "../../../../geometry/basics/fixed.ts";
import type { Point } from "../../../../geometry/basics/point.ts";
import { t } from "../../basics/text.ts";
import { Button, type Choices } from "../../ui/controls.tsx";
import type { KeeperConnection } from "../connection.ts";

export interface StageProps {
  readonly connection: KeeperConnection;
  readonly stage: string;
}

/** Pans the keeper's own canvas. A ping would be sent to every player. */
export const ShowMe = ({ at }: { at: Point }): JSX.Element => (
  <Button label={t("showFault")} act={() => canvas.animatePan({ x: toPixels(at.x), y: toPixels(at.y) })} />
);

/** The empty value stands for none in particular. */
export const playerChoices = ({ players }: KeeperConnection, none: string): Choices => [
  ["", none],
  ...players.map(({ id, name }) => [id, name] as const),
];
