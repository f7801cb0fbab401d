import type { AnEventOfLintelSRuntime } from "./schemas/event.schema.js";
import type { Door, Hint, TheStateOfAGameOfLintel } from "./schemas/state.schema.js";

export type { Door, Hint };
/** The answer to `get_state`. */
export type GameState = TheStateOfAGameOfLintel;
/** Any event. Its `code` tells which, and so which fields it has. */
export type PlayEvent = AnEventOfLintelSRuntime;

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Where Tiled or LDtk shows a square or a thing. `x` and `y` are in squares, as the editor counts. */
export interface EditorLocation {
  level?: string;
  layer?: string;
  /** Tiled's id or LDtk's iid. */
  object?: string;
  x: number;
  y: number;
}

/** A fault, or a remark. Floors, lines and columns count from 1; `x` and `y` from 0. */
export interface Diagnostic {
  /** Stable, such as "door.no_frame". */
  code: string;
  severity: "error" | "warning" | "note";
  message: string;
  /** What to change. */
  advice?: string;
  floor?: number;
  x?: number;
  y?: number;
  file?: string;
  line?: number;
  column?: number;
  /** Of the thing on its square, if that has one. */
  id?: string;
  editor?: EditorLocation;
}

/** Thrown when a call cannot be done. */
export class LintelError extends Error {
  override name = "LintelError";

  constructor(
    message: string,
    readonly diagnostics: Diagnostic[] = [],
  ) {
    super(message);
  }
}

export type Verdict = "proven" | "softlock" | "sequence_break" | "unfinishable" | "undecided" | "invalid";

/** A step has a square, or in a mission graph a `room`. */
export interface Step {
  text: string;
  floor?: number;
  x?: number;
  y?: number;
  room?: string;
  /** Of the thing that it is about, if that has one. */
  id?: string;
  editor?: EditorLocation;
}

export type Side = "north" | "east" | "south" | "west";
export type Square = [floor: number, x: number, y: number];

/** What your own game keeps of a play. Whatever is left out is as it starts. */
export interface Progress {
  /** The party's square, or the id of a thing or of a graph's area. */
  at?: string | Square;
  /** What is taken, thrown, used or beaten, the `once` triggers that have fired, and the doors that are unlocked. */
  done?: (string | Square | [...Square, side: Side])[];
  /** The `[state]`. */
  values?: Record<string, boolean | number | string>;
  /** All of them. */
  crates?: Square[];
  /** The last rest station. */
  respawn_at?: string | Square;
  /** The party has crossed smoke on one breath, and may do so again. */
  held_breath?: boolean;
}

export interface Report {
  verdict: Verdict;
  diagnostics: Diagnostic[];
  /** Empty unless it can be won. From a progress, its first step is the hint. */
  walkthrough: Step[];
  /** Its last step loses the game, or breaks an `[[expect]]`. */
  counterexample: Step[];
  assumes: string[];
  stats: { states: number };
  /** All of that for people, as `lintel check` prints it. */
  text: string;
}

export interface ReadOptions {
  /** The text of a mapping file, which names the tiles, entities and fields of a Tiled or LDtk project. */
  mapping?: string;
}

export interface DraftOptions {
  /** Of Tiled's maps or LDtk's projects, among `files`. */
  paths: string[];
  /** The text of those and of the files that they name, by their paths. */
  files: Record<string, string>;
}

export interface MappingDraft {
  /** A mapping file. */
  text: string;
  /** Each is marked and explained in a comment. */
  guesses: number;
  /** What it leaves to you. */
  questions: number;
}

export interface GenerateOptions {
  /** A whole number or any text. Without it a fresh one is chosen: see `Dungeon.seed`. */
  seed?: string | number;
  floors?: number;
  /** Of a floor: "48x48". */
  size?: string;
  layout?: string;
  theme?: string;
  /** The path of a deck among `files`, in place of the built-in one. */
  deck?: string;
  /** The text of the deck and of its cards, by their paths. */
  files?: Record<string, string>;
  /** Changes to the deck's settings. */
  set?: Record<string, number | string | boolean>;
  /** Stocking steps to leave out. */
  without?: string[];
  /** Parts and powers that the party brings. */
  have?: string[];
  /** The text of a sheet to stock, in place of laying out floors. */
  base?: string;
  /** A room of `base` to deal again, in place of stocking: its id, its name, or its floor and number as in "2:7". */
  reroll?: string;
  /** Gives the dungeon's mission, as a graph sheet, in place of its map. */
  mission?: boolean;
  /** The text of a mapping file, for `base` and for the dungeon's exports. */
  mapping?: string;
}

export interface CheckOptions {
  /** Parts and powers that the party brings. */
  have?: string[];
  /** In states. Past it the verdict is "undecided". */
  budget?: number;
  /** The ids of things that the party must never lose for good. */
  require?: string[];
  /** Ask about play from there, and not about the level. */
  progress?: Progress;
}

export type FixOptions = Omit<CheckOptions, "progress">;

export interface ChangedSquare {
  change: "add" | "remove" | "change";
  floor: number;
  x: number;
  y: number;
  editor?: EditorLocation;
}

/** A small edit after which the dungeon is proven. */
export interface Fix {
  text: string;
  /** The whole mended text. For another editor's file it is a new sheet, and `diff` is empty. */
  sheet: string;
  diff: string;
  squares: ChangedSquare[];
}

export type Format =
  | "sheet"
  | "json"
  | "text"
  | "svg"
  | "markdown"
  | "booklet"
  | "tiled"
  | "ldtk"
  | "gltf"
  | "osrlib"
  | "dot";

export interface ExportOptions {
  /** Of the file, without its extension. Files that go with it are named after it. */
  name?: string;
  /** From 1. Every floor by default. */
  floor?: number;
  /** Hide secrets, traps and keys. */
  player?: boolean;
  /** Draw the walkthrough, or the counterexample. */
  solution?: boolean;
  /** What else the players' map leaves out. */
  hide?: ("goal" | "mechanisms")[];
  /** "bx", "5e", or the text of a system's file. */
  rules?: string;
  /** Of the party, under those rules. 1 by default. */
  level?: number;
  /** How many characters it has. 4 by default. */
  party?: number;
  /** The text of a .tsj file, to paint a Tiled map with. */
  tileset?: string;
  /** By which the map finds that file. "tileset.tsj" by default. */
  tileset_path?: string;
}

export interface ExportedFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface Export {
  /** The main one first. */
  files: ExportedFile[];
  /** The main file as text. */
  text: string;
  /** What the format could not hold. */
  diagnostics: Diagnostic[];
}

export interface GameOptions {
  /** Of the game's dice. 1 by default. */
  seed?: string | number;
  /** The text of a party file. */
  party?: string;
  /** Start from there. */
  progress?: Progress;
  /** Nothing harms the party, and monsters do nothing. */
  logic_only?: boolean;
}

/** What came of a command. One that is not accepted changes nothing. */
export interface Result {
  accepted: boolean;
  /** Why not, such as "exploration.door.locked". */
  code?: string;
  /** The same, for the player. */
  text?: string;
  events: PlayEvent[];
}

export interface Command {
  command_type: string;
  [field: string]: Json | undefined;
}

export interface GameEvent {
  event_type: string;
  code: string;
  visibility: string;
  time_ms: number;
  text?: string;
  [field: string]: Json | undefined;
}

export interface CommandResult {
  accepted: boolean;
  /** The command did not parse. */
  error?: { code: string; message: string };
  rejections: { code: string; params?: Record<string, Json>; text?: string }[];
  events: GameEvent[];
  /** The answer to `get_state`. */
  state?: Record<string, Json>;
  /** The answer to `get_hint`. */
  hint?: Record<string, Json>;
}
