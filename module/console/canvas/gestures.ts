import type { Point } from "../../../geometry/basics/point.ts";
import type { Board } from "./board.ts";

export interface Drag {
  move(point: Point): void;
  /** Null if the drag was cancelled. */
  drop(point: Point | null): void;
}

export interface Gestures {
  click(point: Point, event: MouseEvent): void;
  /** Takes over a drag that would otherwise pan the view. */
  grab?(point: Point): Drag | undefined;
  /** Where a click would land. Null once the pointer has left, or while it drags. */
  hover?(point: Point | null): void;
}

/** In screen pixels: a press that moves less is a click. */
const CLICK_SLACK = 4;

export function attachGestures(board: Board, gestures: Gestures): void {
  const { canvas, camera } = board;
  let press: { last: PointerEvent; isDrag: boolean; drag?: Drag } | null = null;
  let wasDrag = false;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    press = { last: event, isDrag: false };
  });
  canvas.addEventListener("pointermove", (event) => {
    gestures.hover?.(press?.isDrag ? null : board.pointOf(event));
    if (press === null) return;
    const [dx, dy] = [event.clientX - press.last.clientX, event.clientY - press.last.clientY];
    if (!press.isDrag) {
      if (Math.hypot(dx, dy) < CLICK_SLACK) return;
      press.isDrag = true;
      press.drag = gestures.grab?.(board.pointOf(press.last));
    }
    if (press.drag) press.drag.move(board.pointOf(event));
    else camera.pan(dx, dy);
    press.last = event;
  });
  canvas.addEventListener("pointerup", (event) => {
    wasDrag = press?.isDrag ?? false;
    press?.drag?.drop(board.pointOf(event));
    press = null;
  });
  // Not on the pointer's release, which does not say whether it is the second of a double click.
  canvas.addEventListener("click", (event) => wasDrag || gestures.click(board.pointOf(event), event));
  canvas.addEventListener("pointerleave", () => gestures.hover?.(null));
  canvas.addEventListener("pointercancel", () => {
    press?.drag?.drop(null);
    press = null;
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      camera.zoom(Math.exp(-event.deltaY / 500), board.pointOf(event));
    },
    { passive: false },
  );
}
