// One input gives one output, in the program and in WebAssembly.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { load } from "lintel";
import { call } from "lintel/unstable";

const lintel = await load();
const folder = mkdtempSync(join(tmpdir(), "lintel-"));
after(() => rmSync(folder, { recursive: true }));

/** @param {string[]} words */
function nativeBytes(words, input = "") {
  const program = process.env.LINTEL ?? "../build/lintel";
  return execFileSync(program, words, { input, maxBuffer: 1 << 28, stdio: "pipe" });
}

/** @param {string[]} words */
function native(words, input = "") {
  return nativeBytes(words, input).toString();
}

/** @param {string} text */
function jsonLines(text) {
  return text.trimEnd().split("\n").map((line) => JSON.parse(line));
}

test("200 seeds give the same sheets", () => {
  for (let seed = 1; seed <= 200; ++seed) {
    const dungeon = lintel.generate({ seed });
    assert.equal(dungeon.export("sheet").text, native(["generate", "--seed", String(seed)]), `seed ${seed}`);
    dungeon.free();
  }
});

test("a seed of text and other options give the same sheet", () => {
  const dungeon = lintel.generate({ seed: "Épée", floors: 5, size: "70x40", layout: "cavern", set: { gas_trap: 0.9 } });
  const options = "--seed Épée --floors 5 --size 70x40 --layout cavern --set gas_trap=0.9";
  assert.equal(dungeon.export("sheet").text, native(["generate", ...options.split(" ")]));
});

test("every format gives the same bytes, and the proof the same report", () => {
  const sheet = native(["generate", "--seed", "Rusty"]);
  const dungeon = lintel.read(sheet);
  for (const { name } of /** @type {{name: import("lintel").Format}[]} */ (call(lintel, "formats"))) {
    const [file] = dungeon.export(name).files;
    assert.ok(file && nativeBytes(["export", "-", "--to", name], sheet).equals(file.bytes), name);
  }
  const tileset = "../examples/engines/cave.tsj";
  assert.equal(
    dungeon.export("tiled", { tileset: readFileSync(tileset, "utf8"), tileset_path: tileset }).text,
    native(["export", "-", "--to", "tiled", "--tileset", tileset], sheet),
  );
  assert.equal(dungeon.check().text.replaceAll(/^dungeon:/gm, "-:"), native(["check", "-"], sheet));
});

test("a recorded game gives the same events and the same save", () => {
  const [sheet, save] = [join(folder, "sheet.toml"), join(folder, "save.json")];
  for (const seed of ["1", "2", "3"]) {
    writeFileSync(sheet, native(["generate", "--seed", seed]));
    const recording = native(["solve", sheet, "--seed", seed]);
    const game = lintel.read(readFileSync(sheet)).play({ seed });
    const results = jsonLines(recording).map((command) => game.send(command));
    assert.deepEqual(results, jsonLines(native(["run", sheet, "--seed", seed, "--save", save], recording)));
    assert.equal(game.send({ command_type: "get_state" }).state?.mode, "victory");
    assert.equal(game.save(), readFileSync(save, "utf8"));

    const bot = call(lintel, "solve", {}, { game: lintel.read(readFileSync(sheet)).play({ seed }) });
    assert.deepEqual(/** @type {{commands: unknown}} */ (bot).commands, jsonLines(recording));
  }
});
