// The timeline in plain words, for the sidebar, the console and the command line alike.
import type { CaptionKey } from "./audio.ts";
import type { Check, Note, UndoableAct, Witness } from "./messages.ts";

/** Foundry's language file has the same keys, and a test holds the two together. */
export const ENGLISH = {
  "sound-something": "Something",
  "sound-whisper": "Whispering",
  "sound-door": "A door",
  "sound-footsteps": "Footsteps",
  "sound-talk": "Voices",
  "sound-knock": "Knocking",
  "sound-growl": "A growl",
  "sound-shout": "A shout",
  "sound-scream": "A scream",
  "sound-crash": "A crash",
  "sound-gunshot": "A gunshot",
  "sound-noise": "A noise",
  "loudness-1": "very faint",
  "loudness-2": "faint",
  "loudness-3": "muffled",
  "loudness-4": "clear",
  "place-door": "at the door",
  "place-above": "from above",
  "place-below": "from below",
  rolled: "{roll} against {target}, {level}",
  "level-fumble": "fumble",
  "level-failure": "failure",
  "level-regular": "regular",
  "level-hard": "hard",
  "level-extreme": "extreme",
  "level-success": "success",
  "level-special": "special",
  "level-critical": "critical",

  "note-in-sight": "In sight: {name}",
  "note-nameless": "In sight: {name} (name not shown)",
  "note-doors": "Doors known: {count}, of which {open} open",
  "note-heard": "Heard: {what}, {level}",
  noteHeardFrom: "Heard: {what}, {level}, {place}",
  "note-glow": "Saw a glow from something out of sight",
  "note-closed-roll": "{result}, closed",
  "note-open-roll": "{result}, open",
  "note-declassified": "{result}, opened afterwards",
  "note-arrived": "Came to {name}",
  "note-floor": "Looked at the floor {name}",
  "note-first-saw": "First saw {name}",
  "note-locked": "Found a door locked",
  "note-secret-door": "Learned of a secret door",
  "note-map-given": "Was given more of the map",
  "note-listened": "Listened at a door",
  "note-told": "Was told: {name}",
  "note-undone": "A reveal to them was undone",
  "result-won": "Won {skill}",
  "result-lost": "Lost {skill}",
  "result-tied": "Tied {skill}",
  noSkill: "a contest",
  noName: "a token",
  noteOwn: "{line}. Rolled {check}",
  noteOpposition: "{line}. The opposition: {check}",
  noteRating: "{line}. The opposition's rating: {target}",

  timeline: "Timeline",
  timelinePlayer: "Player",
  timelineTime: "Time",
  timelineBack: "Back {seconds} s",
  timelineOn: "On {seconds} s",
  timelineNow: "Now",
  timelineLarger: "Full screen",
  timelineKnew: "What {name} knew, {time}",
  timelineWhere: "{scene}, {floor}",
  timelineNowhere: "Not in a protected scene.",
  timelineReading: "Reading the timeline…",
  timelineFailed: "The timeline could not be shown: {reason}.",
  timelineMoments: "Notable moments",
  timelineNoMoments: "Nothing notable up to this time.",
  timelineEarlier: "Earlier",
  timelineLater: "Later",

  undoLast: "Undo the last reveal",
  undoThis: "Undo: {act}",
  undoNothing: "Nothing to undo",
  undoOthers: "Other reveals",
  undoWhen: "{time}, {scene}.",
  undoFollowers: "Also goes back: {names}.",
  undoDone: "Undone: {act}.",
  undoFailed: "Not undone: {reason}.",
  "act-door": "you opened a door",
  "act-door-by": "{by} opened a door",
  "act-secret-door": "you revealed a secret door",
  "act-move": "you moved {names}",
  "act-walk": "{names} walked",
  "act-unhide": "you let {names} appear",
  "act-show": "you revealed {names}",
  "act-map": "you revealed the map",
  witnessConnected: "{name} was connected, and saw {what}.",
  witnessAway: "{name} was not connected to the scene, and missed {what}.",
  witnessedDoor: "the door",
  witnessedMap: "more of the map",
} as const;

type Word = keyof typeof ENGLISH;
export type Say = (word: Word, values?: Record<string, string | number | readonly string[]>) => string;

export const inEnglish: Say = (word, values = {}) =>
  ENGLISH[word].replace(/{(\w+)}/g, (_, name: string) => withoutReordering([values[name]].flat().join(", ")));

const describeCheck = (say: Say, { roll, target, level }: Check): string =>
  say("rolled", { roll, target, level: say(`level-${level}`) });

const listOf = (say: Say, names: readonly string[]): string[] => names.map((name) => name || say("noName"));

export function describeNote(say: Say, note: Note): string {
  const { topic, name, count = 0, open = 0, whence = "elsewhere", outcome, own, opposition } = note;
  if (topic === "heard") {
    const sound = { what: say(`sound-${name as CaptionKey}`), level: say(`loudness-${count as 1 | 2 | 3 | 4}`) };
    return whence === "elsewhere"
      ? say("note-heard", sound)
      : say("noteHeardFrom", { ...sound, place: say(`place-${whence}`) });
  }
  if (outcome === undefined) {
    const isToken = topic === "in-sight" || topic === "first-saw";
    return say(note.isNameless ? "note-nameless" : `note-${topic}`, {
      name: isToken ? listOf(say, [name]) : name,
      count,
      open,
    });
  }
  let line = say(`note-${topic}`, { result: say(`result-${outcome}`, { skill: name || say("noSkill") }) });
  if (own) line = say("noteOwn", { line, check: describeCheck(say, own) });
  if (opposition?.roll === 0) return say("noteRating", { line, target: opposition.target });
  return opposition ? say("noteOpposition", { line, check: describeCheck(say, opposition) }) : line;
}

export const describeAct = (say: Say, { type, by, tokens }: UndoableAct): string =>
  type === "door" && by !== undefined ? say("act-door-by", { by }) : say(`act-${type}`, { names: listOf(say, tokens) });

export function describeWitness(say: Say, { name, sawDoor, sawMap, tokens, wasConnected }: Witness): string {
  const what = [...(sawDoor ? [say("witnessedDoor")] : []), ...(sawMap ? [say("witnessedMap")] : []), ...tokens];
  return say(wasConnected ? "witnessConnected" : "witnessAway", { name, what: listOf(say, what) });
}

/** A name with one of these marks could turn the rest of its line round, so that a roll of 60 read as 06. */
export const withoutReordering = (text: string): string => text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "");
