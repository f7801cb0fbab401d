import { Bridge, bytesOf, Handle, inner, textOf } from "./bridge.js";
import createCore from "./core.js";
import type {
  CheckOptions,
  Command,
  CommandResult,
  Diagnostic,
  Export,
  ExportOptions,
  Format,
  GameOptions,
  GenerateOptions,
  ReadOptions,
  Report,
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

  constructor(bridge: Bridge, pointer: number) {
    this[inner] = new Handle(bridge, pointer, bridge.core._lintel_game_free);
  }

  /** A bad command is answered, not thrown. */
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
