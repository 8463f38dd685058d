// World settings reach every browser, so they hold no secret. Those live in the one client setting.

export const MODULE = "keyhole";

export function registerSettings(onChange: () => void): void {
  const hidden = { config: false, type: String, default: "" } as const;
  game.settings.register(MODULE, "server", {
    config: false,
    type: Object,
    default: { address: "", isElsewhere: false },
    scope: "world",
    onChange,
  });
  game.settings.register(MODULE, "world", { ...hidden, scope: "world", onChange });
  game.settings.register(MODULE, "checked", { ...hidden, scope: "world" });
  game.settings.register(MODULE, "limits", { config: false, type: Object, default: {}, scope: "world", onChange });
  game.settings.register(MODULE, "offersLuck", { config: false, type: Boolean, default: true, scope: "world" });
  game.settings.register(MODULE, "private", { ...hidden, scope: "client" });
}

/** The id that this world has on the authority. Empty until it has been paired. */
export const worldId = (): string => game.settings.get(MODULE, "world");
