import { afterAll, onTestFinished } from "vitest";

/** The clean-ups of the shared set-up that is running, if one is. */
let sharedCleanUps = null;

/** Runs `work` when the test ends, or for a shared set-up, when the last of its tests has. */
export const cleanUpAfter = (work) => (sharedCleanUps ? void sharedCleanUps.push(work) : onTestFinished(work));

/** The first test that asks runs the set-up. It is no `beforeAll`, because only a test may poll. */
export function sharedSetUp(setUp) {
  const cleanUps = [];
  let result;
  afterAll(async () => {
    const errors = [];
    for (const work of cleanUps.reverse())
      await Promise.resolve()
        .then(work)
        .catch((error) => errors.push(error));
    if (errors.length > 0) throw errors[0];
  });
  async function run() {
    sharedCleanUps = cleanUps;
    return setUp().finally(() => (sharedCleanUps = null));
  }
  return () => (result ??= run());
}
