import type { Platform } from "./platform.js";

/** The `lintel` program, as Emscripten exports it. */
export interface Program {
  FS: {
    cwd: () => string;
    open: (...words: unknown[]) => { nfd: number; seekable: boolean };
  };
  callMain: (words: string[]) => number;
}

export default function createProgram(options: {
  platform: Platform;
  preRun: (program: Program) => void;
}): Promise<Program>;
