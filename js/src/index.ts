import { Bridge, bytesOf, Handle, inner, textOf } from "./bridge.js";
import createCore from "./core.js";
import {
  LintelError,
  type CheckOptions,
  type Command,
  type CommandResult,
  type Diagnostic,
  type DraftOptions,
  type Export,
  type ExportOptions,
  type Fix,
  type FixOptions,
  type Format,
  type GameOptions,
  type GameState,
  type GenerateOptions,
  type Hint,
  type MappingDraft,
  type PlayEvent,
  type Progress,
  type ReadOptions,
  type Report,
  type Result,
  type Side,
} from "./types.js";

export * from "./types.js";
export type { Dungeon, Game, Lintel };

/** Starts the WebAssembly core. Every call after this one is synchronous. */
export async function load(): Promise<Lintel> {
  return new Lintel(new Bridge(await createCore()));
}

class Lintel {
  readonly [inner]: Bridge;

  constructor(bridge: Bridge) {
    this[inner] = bridge;
  }

  get version(): string {
    return this[inner].textAt(this[inner].core._lintel_version());
  }

  /** Reads any format, which is told from the content. A dungeon that breaks rules is read, and its check says so. */
  read(content: string | Uint8Array, options: ReadOptions = {}): Dungeon {
    const bytes = bytesOf(content);
    const { pointer } = this[inner].make((core, lend, place) =>
      core._lintel_dungeon_read(lend(bytes), bytes.length, lend(JSON.stringify(options)), place),
    );
    return new Dungeon(this[inner], pointer);
  }

  /** Deals a proven dungeon. */
  generate(options: GenerateOptions = {}): Dungeon {
    const set = Object.entries(options.set ?? {}).map(([key, value]) => `${key}=${String(value)}`);
    const { pointer, json } = this[inner].make((core, lend, place) =>
      core._lintel_dungeon_generate(lend(JSON.stringify({ ...options, set })), place),
    );
    const { seed, warnings } = JSON.parse(json) as { seed: string; warnings: Diagnostic[] };
    return new Dungeon(this[inner], pointer, seed, warnings);
  }

  /** Reads and checks in one call. */
  check(content: string | Uint8Array, { mapping, ...options }: ReadOptions & CheckOptions = {}): Report {
    const dungeon = this.read(content, { mapping });
    try {
      return dungeon.check(options);
    } finally {
      dungeon.free();
    }
  }

  /** Drafts the mapping for a Tiled or LDtk project, as `lintel mapping` does. */
  draftMapping(options: DraftOptions): MappingDraft {
    const { json } = this[inner].call((core, lend) => core._lintel_mapping_draft(lend(JSON.stringify(options))));
    return JSON.parse(json) as MappingDraft;
  }

  /** Goes on with a saved game. */
  resume(save: string | Uint8Array): Game {
    const bytes = bytesOf(save);
    const { pointer } = this[inner].make((core, lend, place) =>
      core._lintel_game_load(lend(bytes), bytes.length, place),
    );
    return new Game(this[inner], pointer);
  }
}

/** A dungeon never changes. */
class Dungeon {
  readonly [inner]: Handle;

  constructor(
    bridge: Bridge,
    pointer: number,
    /** The seed that `generate` used. */
    readonly seed?: string,
    /** Of the cards that `generate` could not use. */
    readonly warnings: Diagnostic[] = [],
  ) {
    this[inner] = new Handle(bridge, pointer, bridge.core._lintel_dungeon_free);
  }

  check(options: CheckOptions = {}): Report {
    const { bridge, pointer } = this[inner];
    const { json } = bridge.call((core, lend) => core._lintel_dungeon_check(pointer, lend(JSON.stringify(options))));
    return JSON.parse(json) as Report;
  }

  /** Up to three small edits that make it proven, best first. */
  fix(options: FixOptions = {}): Fix[] {
    const { bridge, pointer } = this[inner];
    const { json } = bridge.call((core, lend) => core._lintel_dungeon_fix(pointer, lend(JSON.stringify(options))));
    return (JSON.parse(json) as { fixes: Fix[] }).fixes;
  }

  export(format: Format, options: ExportOptions = {}): Export {
    const { bridge, pointer } = this[inner];
    const { json, files } = bridge.call((core, lend) =>
      core._lintel_dungeon_export(pointer, lend(format), lend(JSON.stringify(options))),
    );
    return { files, text: textOf(files[0]?.bytes), ...(JSON.parse(json) as { diagnostics: Diagnostic[] }) };
  }

  /** Starts a game. Any dungeon that breaks no rule can be played, whatever its verdict. */
  play(options: GameOptions = {}): Game {
    const { bridge, pointer } = this[inner];
    const game = bridge.make((core, lend, place) =>
      core._lintel_game_start(pointer, lend(JSON.stringify(options)), place),
    );
    return new Game(bridge, game.pointer);
  }

  /** Gives its memory back now. Otherwise that waits for the garbage collector, which a long loop can outrun. */
  free(): void {
    this[inner].free();
  }
}

class Game {
  readonly [inner]: Handle;
  #fraction = 0;

  constructor(bridge: Bridge, pointer: number) {
    this[inner] = new Handle(bridge, pointer, bridge.core._lintel_game_free);
  }

  /** Puts the party on a square of its floor. A move to a neighbour obeys the rules of a step. */
  moveTo(x: number, y: number): Result {
    return this.#act({ command_type: "set_square", x, y });
  }

  /** Takes, throws or uses the thing on the party's square, or takes its stairs. */
  use(): Result {
    return this.#act({ command_type: "use" });
  }

  /** With any key that the door needs. */
  openDoor(side: Side): Result {
    return this.#act({ command_type: "open_door", direction: side });
  }

  /** Settles a monster as beaten, or a puzzle as solved. */
  complete(id: string): Result {
    return this.#act({ command_type: "complete", id });
  }

  /** Lets game time pass, in which doors move and timers run. A frame's fraction of a millisecond is carried over. */
  advance(milliseconds: number): Result {
    const n = Math.floor(this.#fraction + milliseconds);
    const result = this.#act({ command_type: "advance_time", n, unit: "millisecond" });
    if (result.accepted) this.#fraction += milliseconds - n;
    return result;
  }

  /** Its lists, such as `doors` and `things`, are those of the party's floor. */
  state(): GameState {
    return this.send({ command_type: "get_state", scope: "floor" }).state as unknown as GameState;
  }

  /** For your own saves, and for the option `progress`. */
  progress(): Progress {
    const { progress } = this.state();
    if (!progress) throw new LintelError("This dungeon is played by its own format's rules, so it has no progress.");
    return progress as Progress;
  }

  hint(): Hint {
    return this.send({ command_type: "get_hint" }).hint as unknown as Hint;
  }

  #act(command: Command): Result {
    const { accepted, error, rejections, events } = this.send(command);
    const [rejection] = rejections;
    const cause = error
      ? { code: error.code, text: error.message }
      : rejection && { code: rejection.code, text: rejection.text };
    return { accepted, ...cause, events: events as PlayEvent[] };
  }

  /** Takes any command. A bad one is answered, not thrown. */
  send(command: Command): CommandResult {
    const { bridge, pointer } = this[inner];
    const { json } = bridge.call((core, lend) => core._lintel_game_send(pointer, lend(JSON.stringify(command))));
    return JSON.parse(json) as CommandResult;
  }

  /** All that `resume` needs, the dungeon included. */
  save(): string {
    const { bridge, pointer } = this[inner];
    return bridge.call((core) => core._lintel_game_save(pointer)).json;
  }

  /** Gives its memory back now, without waiting for the garbage collector. */
  free(): void {
    this[inner].free();
  }
}
