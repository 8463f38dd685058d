export const isCoc7 = (): boolean => game.system.id === "CoC7";

/** Version 8 rewrote the system's data models, sheets and cards. */
export const isBeforeRewrite = (): boolean => isCoc7() && Number.parseInt(game.system.version) < 8;
