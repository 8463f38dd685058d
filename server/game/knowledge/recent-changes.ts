/** The changes of the latest tick that had any. Feeds read them as each tick ends, so no more need be kept. */
export class RecentChanges<Entry> {
  /** How many there have ever been. */
  count = 0;
  private tick = -1;
  private entries: Entry[] = [];

  add(tick: number, entry: Entry): void {
    if (tick !== this.tick) this.entries = [];
    this.tick = tick;
    this.entries.push(entry);
    this.count++;
  }

  /** The changes after the first `count`, or null if some of them are no longer kept. */
  after(count: number): Entry[] | null {
    const first = this.entries.length - (this.count - count);
    return first < 0 ? null : this.entries.slice(first);
  }
}
