// Runs the self-check from the keeper's tab, and reads its report.

/** Each assumption's line by its id, and the whole report as `text`. */
export async function verdictsIn(keeper, picture = "check") {
  const text = await keeper.page.locator(".keyhole-report").innerText({ timeout: 90_000 });
  await keeper.photograph(picture);
  await keeper.answer("yes");
  return { text, ...Object.fromEntries([...text.matchAll(/^([RP]\d+) (.*)/gm)].map(([, id, line]) => [id, line])) };
}

export async function check(keeper, picture?) {
  await keeper.open();
  const button = keeper.panel.getByRole("button", { name: "Check this Foundry" });
  if (!(await button.isVisible())) await keeper.panel.getByText("Upkeep", { exact: true }).click();
  await button.click();
  return verdictsIn(keeper, picture);
}

export const failuresIn = (verdicts) =>
  Object.keys(verdicts).filter((id) => id !== "text" && !verdicts[id].startsWith("pass"));
