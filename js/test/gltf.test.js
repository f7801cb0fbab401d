// The program's levels in glTF, judged by Khronos's validator.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { validateBytes } from "gltf-validator";

/** @param {string[]} words */
function lintel(words, input = "") {
  return execFileSync(process.env.LINTEL ?? "../build/lintel", words, { input, maxBuffer: 1 << 28, stdio: "pipe" });
}

/**
 * @param {string} sheet
 * @param {string} name
 */
async function assertValid(sheet, name) {
  const bytes = new Uint8Array(lintel(["export", "-", "--to", "gltf"], sheet));
  // A node that only carries `extras`, as a room's does, is meant to be empty.
  const { issues, info } = await validateBytes(bytes, { ignoredIssues: ["NODE_EMPTY"] });
  assert.deepEqual(issues.messages, [], name);
  assert.ok(info.totalTriangleCount > 0, name);
}

test("the examples' levels are valid", async () => {
  const sheets = readdirSync("../examples").filter((name) => name.endsWith(".toml"));
  for (const path of [...sheets.map((name) => `../examples/${name}`), "../tests/fixtures/sheet-format-1.toml"]) {
    const sheet = readFileSync(path, "utf8");
    if (sheet.includes("[[floor]]")) await assertValid(sheet, path);
  }
});

test("generated levels are valid", async () => {
  for (const theme of ["crypt", "fire", "ice", "water", "grove"]) {
    await assertValid(lintel(["generate", "--seed", theme, "--theme", theme]).toString(), theme);
  }
});

test("a level is valid with the least and the greatest squares, and any text", async () => {
  for (const size of [100, 100_000]) {
    const sheet = `name = "\\" é \\u0001"\nsettings.square_mm = ${size}\n[[floor]]\nmap = "@.a.?.A.~!"\nheights = "0112333455"`;
    await assertValid(sheet, String(size));
  }
});
