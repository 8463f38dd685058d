// apps/updater.js: once for each version, a keeper is asked to update the actors that their page holds just then.

const OLD_ART = "systems/CoC7/artwork/icons/";

async function update() {
  const old = game.actors.filter(({ img }) => img.startsWith(OLD_ART));
  await Actor.updateDocuments(old.map(({ id, img }) => ({ _id: id, img: img.replace("artwork", "assets") })));
  await new Promise((submit) => {
    const options = {
      window: { title: "CoC IDs" },
      classes: ["coc7"],
      buttons: [{ action: "okay", label: "Update" }],
      submit,
    };
    void new foundry.applications.api.DialogV2(options).render(true);
  });
  void game.settings.set("CoC7", "systemUpdateVersion", game.system.version);
}

export function checkForUpdate() {
  const isDue = foundry.utils.isNewerVersion(game.system.version, game.settings.get("CoC7", "systemUpdateVersion"));
  if (!isDue || !game.user.isGM) return;
  const buttons = [
    { action: "cancel", label: "Skip" },
    { action: "ok", label: "Update", callback: update },
  ];
  void new foundry.applications.api.DialogV2({ window: { title: "CoC7.Migrate.Title" }, buttons }).render(true);
}
