// https://gitlab.com/riccisi/foundryvtt-dice-so-nice, "game.dice3d.show".

interface Dice3d {
  show(data: object, user: User, synchronize: boolean, whisper: null, blind: boolean): Promise<unknown>;
}

/** The face that reads 0 or 00 is the tenth. */
const die = (type: string, face: number, resultLabel: number): object => ({
  type,
  result: face || 10,
  resultLabel,
  vectors: [],
  options: {},
});

/** Each of `tens` is from 0 to 90. Nothing is sent to other browsers, which may not be allowed to know these dice. */
export async function showThrow(tens: readonly number[], units: number): Promise<void> {
  try {
    const { dice3d } = game as unknown as { dice3d?: Dice3d };
    if (!dice3d) return;
    const dice = [...tens.map((ten) => die("d100", ten / 10, ten)), die("d10", units, units)];
    await dice3d.show({ throws: [{ dice }] }, game.user, false, null, false);
  } catch {
    // The card shows the same dice.
  }
}
