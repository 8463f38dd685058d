/** These do nothing when a token enters, or are carried out by the authority. */
const NOT_TRIGGERS = ["teleportToken", "changeLevel", "adjustDarknessLevel", "defineSurface", "suppressWeather"];

/** Whether a type of region behaviour is left to the keeper in a protected scene. */
export const isTrigger = (type: string): boolean => !NOT_TRIGGERS.includes(type);
