/** Tells whether the pointer is on a part of the page, where no button may take another's place until it has left. */
export function watchPointer(part: HTMLElement, onLeave: () => void): () => boolean {
  let isPointedAt = false;
  part.addEventListener("pointerenter", () => (isPointedAt = true));
  part.addEventListener("pointerleave", () => {
    isPointedAt = false;
    onLeave();
  });
  return () => isPointedAt;
}
