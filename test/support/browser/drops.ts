// A keeper's tab, cut off from Foundry at a chosen write.

/**
 * Resolves once `end` has run at the first write of a type, or the first that a function picks. That write is stored
 * unless `isLost`.
 */
export const dropAt = ({ foundry, keeper }, which, isLost = false, end = () => keeper.dropSocket()) =>
  new Promise((resolve) => {
    const stop = foundry.onWrite(async (request) => {
      if (typeof which === "string" ? request.type !== which : !which(request)) return;
      stop();
      resolve(await end());
      if (isLost) throw new Error("It never arrived");
    });
  });
