import type { Core } from "./core.js";
import { LintelError, type Diagnostic, type ExportedFile } from "./types.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export interface Answer {
  json: string;
  files: ExportedFile[];
}

export function bytesOf(data: string | Uint8Array): Uint8Array {
  if (typeof data === "string") return encoder.encode(data);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  throw new TypeError("Expected a string or a Uint8Array.");
}

export function textOf(bytes: Uint8Array | undefined): string {
  return decoder.decode(bytes);
}

/** Copies data into the core's memory for the length of one call, and gives its address. */
type Lend = (data: string | Uint8Array) => number;

/** Carries arguments into the core's memory and results out of it. */
export class Bridge {
  constructor(readonly core: Core) {}

  /** Throws a `LintelError` unless the C function that `invoke` calls succeeds. */
  call(invoke: (core: Core, lend: Lend) => number): Answer {
    return this.#lending((lend) => this.#take(invoke(this.core, lend)));
  }

  /** The same for a C function that makes a handle, and writes it to `place`. */
  make(invoke: (core: Core, lend: Lend, place: number) => number): { pointer: number; json: string } {
    return this.#lending((lend) => {
      const place = lend(new Uint8Array(4));
      const { json } = this.#take(invoke(this.core, lend, place));
      return { pointer: this.core.HEAPU32[place >>> 2] ?? 0, json };
    });
  }

  textAt(pointer: number): string {
    const heap = this.core.HEAPU8;
    return textOf(heap.subarray(pointer, heap.indexOf(0, pointer)));
  }

  #lending<Result>(work: (lend: Lend) => Result): Result {
    const lent: number[] = [];
    try {
      return work((data) => {
        const bytes = bytesOf(data);
        const pointer = this.core._malloc(bytes.length + 1);
        if (pointer === 0) throw new LintelError("Memory ran out.");
        lent.push(pointer);
        // Any call may grow the memory and replace the views of it, so none is kept.
        this.core.HEAPU8.set(bytes, pointer);
        this.core.HEAPU8[pointer + bytes.length] = 0;
        return pointer;
      });
    } finally {
      for (const pointer of lent) this.core._free(pointer);
    }
  }

  #take(result: number): Answer {
    const core = this.core;
    try {
      const json = this.textAt(core._lintel_result_json(result));
      if (core._lintel_result_status(result) !== 0) {
        const failure = JSON.parse(json) as { message: string; diagnostics: Diagnostic[] };
        throw new LintelError(failure.message, failure.diagnostics);
      }
      const files = Array.from({ length: core._lintel_result_file_count(result) }, (_, index) => {
        const start = core._lintel_result_file_data(result, index);
        return {
          name: this.textAt(core._lintel_result_file_name(result, index)),
          bytes: core.HEAPU8.slice(start, start + core._lintel_result_file_size(result, index)),
        };
      });
      return { json, files };
    } finally {
      core._lintel_result_free(result);
    }
  }
}

const collected = new FinalizationRegistry<() => void>((release) => {
  release();
});

/** Owns a dungeon or a game in the core's memory, until it is freed or collected. */
export class Handle {
  #pointer: number;
  readonly #release: () => void;

  constructor(
    readonly bridge: Bridge,
    pointer: number,
    free: (pointer: number) => void,
  ) {
    this.#pointer = pointer;
    this.#release = free.bind(undefined, pointer);
    collected.register(this, this.#release, this);
  }

  get pointer(): number {
    if (this.#pointer === 0) throw new LintelError("It has been freed.");
    return this.#pointer;
  }

  free(): void {
    if (collected.unregister(this)) this.#release();
    this.#pointer = 0;
  }
}

/** The key under which the public classes keep what only this package should touch. */
export const inner = Symbol("inner");
