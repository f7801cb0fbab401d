import { fstatSync, writeSync } from "node:fs";
import { fileURLToPath } from "node:url";
import createProgram from "./lintel.js";
import { programPath, programWord } from "./paths.js";
import { platform } from "./platform.js";

function wordsOfCall(): string[] {
  try {
    return process.argv.slice(2).map(programWord);
  } catch (error) {
    writeSync(2, `lintel: error: ${(error as Error).message} [call.invalid]\n`);
    process.exit(2);
  }
}

process.env.LINTEL_STUDIO ??= fileURLToPath(new URL("lintel-studio.html", import.meta.url));

const program = await createProgram({
  platform,
  preRun({ FS }) {
    FS.cwd = () => programPath(process.cwd());
    // Emscripten reads every file by position, which a pipe does not have.
    const open = FS.open;
    FS.open = (...words) => {
      const stream = open(...words);
      stream.seekable = fstatSync(stream.nfd).isFile() || fstatSync(stream.nfd).isDirectory();
      return stream;
    };
  },
});
process.exit(program.callMain(wordsOfCall()));
