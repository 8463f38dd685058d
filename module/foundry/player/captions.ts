const SHOWN_MAX = 5;
const [BASE_MS, MS_PER_CHARACTER] = [5000, 50];

/** The lines over the canvas. One that comes again stays longer, so a screen reader says "Footsteps" only once. */
export class Captions {
  private readonly timers = new Map<string, number>();

  constructor(private readonly changed: () => void) {}

  /** The oldest first. */
  get lines(): string[] {
    return [...this.timers.keys()];
  }

  add(line: string): void {
    clearTimeout(this.timers.get(line));
    const timer = window.setTimeout(() => this.remove(line), BASE_MS + MS_PER_CHARACTER * line.length);
    this.timers.set(line, timer);
    for (const oldest of this.lines.slice(0, -SHOWN_MAX)) this.remove(oldest);
    this.changed();
  }

  private remove(line: string): void {
    clearTimeout(this.timers.get(line));
    this.timers.delete(line);
    this.changed();
  }
}
