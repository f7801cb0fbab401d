import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";

import { LintelError, load } from "lintel";
import { call } from "lintel/unstable";

const lintel = await load();
const east = { command_type: "move_party", direction: "east" };

test("a report points at the losing door", () => {
  const report = lintel.check(readFileSync("../examples/softlock.toml"));
  assert.equal(report.verdict, "softlock");
  assert.deepEqual([report.diagnostics[0]?.code, report.diagnostics[0]?.x], ["proof.softlock", 4]);
  assert.match(report.text, /get stranded/);
});

test("a host plays, and judges its own saves", () => {
  const dungeon = lintel.read(readFileSync("../tests/cases/host/one_key_two_doors.toml"));
  const game = dungeon.play({ logic_only: true });
  assert.equal(game.hint().id, "first_key");
  game.moveTo(7, 1);
  const [taken] = game.use().events;
  assert.equal(taken?.code === "exploration.item.acquired" && taken.id, "first_key");
  assert.equal(game.complete("nobody").code, "session.command.unknown_thing");
  for (let frame = 0; frame < 4; frame++) game.advance(16.25);
  assert.equal(game.state().time_ms, 65);
  const saved = game.progress();
  assert.equal(dungeon.check({ progress: saved }).walkthrough[0]?.id, "east_door");
  game.moveTo(5, 1);
  assert.ok(game.openDoor("west").accepted);
  assert.equal(dungeon.check({ progress: game.progress() }).verdict, "unfinishable");
  assert.equal(dungeon.play({ progress: saved }).hint().status, "winnable");
});

test("a fix holds the mended text", () => {
  const dungeon = lintel.read("#@.A.a.!#");
  const [fix] = dungeon.fix();
  assert.equal(fix.sheet, "#@aA...!#");
  assert.deepEqual(fix.squares[1], { change: "add", floor: 1, x: 2, y: 0 });
  assert.deepEqual(dungeon.fix({ have: ["a"] }), []);
});

test("options reach the check", () => {
  assert.equal(lintel.check("#@.A.!#").verdict, "invalid");
  assert.equal(lintel.check("#@.A.!#", { have: ["a"] }).verdict, "proven");
});

test("a failure is thrown with its diagnostics, and the core goes on", () => {
  assert.throws(
    () => lintel.read("format = 1\nname = oops\n"),
    (error) => error instanceof LintelError && error.diagnostics[0]?.line === 2,
  );
  // @ts-expect-error a slip that only an untyped caller can make
  assert.throws(() => lintel.generate({ flors: 2 }), /Did you mean "floors"/);
  // @ts-expect-error it needs Cairo
  assert.throws(() => lintel.read("#@.!#").export("png"), /png format needs Cairo/);
  // @ts-expect-error not text
  assert.throws(() => lintel.read(7), TypeError);
  assert.throws(() => lintel.generate({ deck: "deck.toml" }), LintelError);
  assert.equal(lintel.check("#@.!#").verdict, "proven");
});

test("the limits hold, and the stack with them", () => {
  assert.throws(() => lintel.read("#".repeat((16 << 20) + 1)), /16 MiB/);
  assert.throws(() => lintel.read(`format = 1\nprops = {a = ${"[".repeat(10000)}${"]".repeat(10000)}}`), /64/);
  assert.equal(lintel.check(`@${".".repeat(1023)}\n${`${".".repeat(1024)}\n`.repeat(1022)}!`).verdict, "proven");
});

test("users' text survives the crossing", () => {
  const sheet = "name = 'Crypte déchue 🗝'\n[[floor]]\nmap = '#@.!#'\n";
  const { files, text } = lintel.read(sheet).export("sheet", { name: "clé" });
  assert.equal(files[0]?.name, "clé.toml");
  assert.match(text, /Crypte déchue 🗝/);
});

test("a fresh seed can be used again", () => {
  const fresh = lintel.generate({ floors: 1 });
  assert.notEqual(lintel.generate({ floors: 1 }).seed, fresh.seed);
  assert.equal(lintel.generate({ floors: 1, seed: fresh.seed }).export("sheet").text, fresh.export("sheet").text);
});

test("a card that is never dealt is named", () => {
  const files = {
    "deck.toml": "cards = ['builtin:all', 'cell.toml']",
    "cell.toml": "card = 'room'\nname = 'Cell'\nmap = ['...', '...']",
  };
  const { warnings } = lintel.generate({ seed: 1, floors: 1, deck: "deck.toml", files, set: { room_cards: 0 } });
  assert.deepEqual(
    warnings.map(({ code, file }) => [code, file]),
    [["card.never_dealt", "cell.toml"]],
  );
});

test("a deck comes from memory", () => {
  const files = {
    "deck.toml": "name = 'Mine'\ncards = ['builtin:all', 'cards/*.toml']",
    "cards/mossy.toml": "card = 'seed'\nname = 'Mossy'",
  };
  assert.equal(lintel.generate({ floors: 1, deck: "deck.toml", files }).seed, "Mossy");
});

test("a game is won across a save", () => {
  const first = lintel.read("#@.!#").play();
  assert.ok(first.send({ command_type: "dance" }).error);
  assert.ok(first.send(east).accepted);
  const second = lintel.resume(first.save());
  second.send(east);
  assert.equal(second.send({ command_type: "get_state" }).state?.mode, "victory");
});

test("what has been freed cannot be used", () => {
  const dungeon = lintel.read("#@.!#");
  const game = dungeon.play();
  dungeon.free();
  dungeon.free();
  assert.throws(() => dungeon.check(), /freed/);
  assert.ok(game.send(east).accepted);
});

test("the Format type names the core's formats", () => {
  const declared = /type Format =([^;]*);/.exec(readFileSync("src/types.ts", "utf8"))?.[1]?.match(/\w+/g);
  const formats = /** @type {{name: string}[]} */ (call(lintel, "formats"));
  assert.deepEqual(declared?.sort(), formats.map(({ name }) => name).sort());
});

test("Tiled's XML and compressed layers are read", () => {
  const cells = Buffer.from(new Uint32Array([1, 1, 1]).buffer);
  // A Zstandard frame of one block that is stored as it is.
  const zstd = Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, 12, (12 << 3) | 1, 0, 0]), cells]);
  for (const [method, packed] of Object.entries({ zlib: deflateSync(cells), gzip: gzipSync(cells), zstd })) {
    /** @param {Buffer} data */
    const map = (data) => `<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><tile id="0" type="floor"/></tileset>
      <layer name="ground" width="3" height="1">
        <data encoding="base64" compression="${method}">${data.toString("base64")}</data>
      </layer>
      <objectgroup name="things"><object type="start" x="4" y="4"/><object type="goal" x="20" y="4"/></objectgroup>
    </map>`;
    assert.equal(lintel.check(map(packed)).verdict, "proven", method);
    assert.throws(() => lintel.read(map(packed.subarray(0, -2))), /damaged/, method);
  }
});

test("a git URL installs the same package", () => {
  const [own, top] = ["package.json", "../package.json"].map((path) => readFileSync(path, "utf8"));
  const [expected, found] = [JSON.parse(own), JSON.parse(top.replaceAll("js/dist", "dist"))];
  for (const field of ["name", "version", "license", "type", "sideEffects", "exports", "bin", "engines"]) {
    assert.deepEqual(found[field], expected[field], field);
  }
});

test("the package has the core's version", () => {
  assert.equal(JSON.parse(readFileSync("../vcpkg.json", "utf8")).version, lintel.version);
  assert.equal(JSON.parse(readFileSync("package.json", "utf8")).version, lintel.version);
});
