/** Where the value of a field that can reach a player may come from. */
export const SOURCES = {
  protocol: "The clock, signing in, or the framing of a message. Nothing in a room bears on it",
  public: "What Foundry gives every browser anyway",
  own: "The viewer's own requests, investigators and dice",
  keeper: "What a keeper has chosen to tell this viewer",
  perception: "Occluders or visibility, as the viewer's party perceived them. Their aliases and versions too",
  leak: "A sound or a lamp that the party cannot see",
  contest: "A hidden rating, by way of a closed contest",
  holder: "That of the field which holds it. For a type that is used in several places",
} as const;

export type Source = keyof typeof SOURCES;
