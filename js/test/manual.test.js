// Runs the manual's JavaScript. tests/manual runs its other code blocks.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { execPath } from "node:process";
import { test } from "node:test";

const pages = ["README.md", ...readdirSync("../docs").map((name) => `docs/${name}`)];
const blocks = pages
  .filter((page) => page.endsWith(".md"))
  .flatMap((page) => [...readFileSync(`../${page}`, "utf8").matchAll(/^```js\n(.*?)^```$/gms)]);

test("each program prints what the comments on its console.log lines say", () => {
  assert.ok(blocks.length > 0);
  for (const [, code = ""] of blocks) {
    const printed = execFileSync(execPath, ["--input-type=module"], { input: code, encoding: "utf8" });
    const said = [...code.matchAll(/^console\.log\(.*\); \/\/ (.*\n)/gm)].map(([, line]) => line);
    if (said.length > 0) assert.equal(printed, said.join(""));
  }
});
