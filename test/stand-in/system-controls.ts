// What people do with the game system's own sheets and buttons. The selectors serve the real system and the double.

export function systemControlsOn(page) {
  const openTab = (name) => page.locator(`#sidebar-tabs [data-tab=${name}]`).click();

  /** Opens the sheet of an actor or a token, gives `act` its locator, and closes it. */
  async function onSheet(uuid, act) {
    const sheet = page.locator(`[id="${await page.evaluate((each) => standIn.openSheet(each), uuid)}"]`);
    await act(sheet);
    await sheet.getByRole("button", { name: "Close Window" }).dispatchEvent("click");
  }

  /** On whichever of the sheet's tabs it is. */
  const press = (uuid, find, options) =>
    onSheet(uuid, async (sheet) => {
      const control = find(sheet).first();
      const tab = await control.evaluate((each) => each.closest(".tab[data-tab]:not(.active)")?.dataset.tab);
      if (tab) await sheet.locator(`[data-action=tab][data-tab=${tab}]`).click();
      await control.click(options);
    });

  async function pressItem(uuid, name, selector, options) {
    const itemId = await page.evaluate(
      ([each, wanted]) => {
        const found = fromUuidSync(each);
        return (found.documentName === "Token" ? found.actor : found).items.getName(wanted).id;
      },
      [uuid, name],
    );
    const row = `[data-item-uuid$="${itemId}"]`;
    await press(uuid, (sheet) => sheet.locator(`${row}${selector}, ${row} ${selector}`), options);
  }

  return {
    onSheet,
    openTab,
    /** With Shift, which skips the system's dialog, unless `options` say otherwise. */
    rollSkill: (uuid, name, options = { modifiers: ["Shift"] }) =>
      pressItem(uuid, name, ".skill-name.rollable", options),
    opposeSkill: (uuid, name) =>
      pressItem(uuid, name, ".skill-name.rollable", { button: "right", modifiers: ["Shift"] }),
    opposeCharacteristic: (uuid, key) =>
      press(uuid, (sheet) => sheet.locator(`[data-characteristic=${key}] .characteristic-name.rollable`), {
        button: "right",
        modifiers: ["Shift"],
      }),
    attack: (uuid, weapon) => pressItem(uuid, weapon, ".weapon-name.rollable", {}),
    sanityLoss: (uuid) => press(uuid, (sheet) => sheet.locator(".roll-san"), {}),
    /** The system's dialog before a roll. */
    async confirmRoll(cardType?) {
      const dialog = page.locator("dialog.bonus-selection");
      if (cardType) await dialog.locator("[name=cardType]").selectOption(cardType);
      await dialog.locator("[data-action=ok]").click();
    },
    gunButton: (name) =>
      page
        .locator("#combat .combatant", { has: page.getByText(name, { exact: true }) })
        .locator("[data-control=drawGun]"),
    async rest(...actorIds) {
      await openTab("controls");
      await page.locator("[data-tool=startrest]").click();
      for (const id of actorIds) await page.locator(`dialog [name=CoC7RestTargets${id}]`).check();
      await page.locator("dialog [data-action=start]").click();
    },
  };
}
