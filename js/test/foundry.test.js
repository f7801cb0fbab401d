// The program's Foundry module, read back with Foundry's own packing tool.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";

import { extractPack } from "@foundryvtt/foundryvtt-cli";
import { unzipSync } from "fflate";

/**
 * @typedef {{ _id: string, type: string, disabled: boolean, system: { destination: string, source: string } }} Behaviour
 * @typedef {{ _id: string, name: string, shapes: { x: number, y: number }[], behaviors: Behaviour[] }} Region
 * @typedef {{ _id: string, ds: number, door: number }} Wall
 * @typedef {{ _id: string, width: number, grid: object, background: { src: string }, walls: Wall[], regions: Region[],
 *   notes: { entryId: string, pageId: string, text: string }[] }} Scene
 * @typedef {{ _id: string, name: string, text: { content: string } }} Page
 * @typedef {{ scenes: Scene[], journal: { _id: string, ownership: object, pages: Page[] }[] }} Adventure
 */

const folder = mkdtempSync(join(tmpdir(), "lintel-"));
after(() => rmSync(folder, { recursive: true }));

/** @param {string[]} words */
function lintel(words, input = "") {
  return execFileSync(process.env.LINTEL ?? "../build/lintel", words, { input, encoding: "utf8", stdio: "pipe" });
}

/**
 * @param {string} id
 * @param {string} sheet
 * @returns {Promise<Adventure>}
 */
async function installed(id, sheet) {
  const zip = join(folder, `${id}.zip`);
  lintel(["export", "-", "--to", "foundry-module", "--rules", "5e", "-o", zip], sheet);
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(zip)))) {
    mkdirSync(dirname(join(folder, "modules", name)), { recursive: true });
    writeFileSync(join(folder, "modules", name), bytes);
  }
  const manifest = JSON.parse(readFileSync(join(folder, "modules", id, "module.json"), "utf8"));
  const unpacked = join(folder, id);
  await extractPack(join(folder, "modules", id, manifest.packs[0].path), unpacked);
  const files = readdirSync(unpacked);
  assert.equal(files.length, 1);
  return JSON.parse(readFileSync(join(unpacked, String(files[0])), "utf8"));
}

/**
 * Every region and wall, by the name that Foundry knows it by.
 * @param {Adventure} adventure
 */
function byUuid({ scenes }) {
  return {
    regions: new Map(scenes.flatMap((scene) => scene.regions.map((it) => [`Scene.${scene._id}.Region.${it._id}`, it]))),
    walls: new Map(scenes.flatMap((scene) => scene.walls.map((it) => [`Scene.${scene._id}.Wall.${it._id}`, it]))),
  };
}

test("a generated dungeon has its scenes, a hidden pin for each room, and stairs that lead both ways", async () => {
  const adventure = await installed("dealt", lintel(["generate", "--seed", "1", "--floors", "2", "--size", "32x32"]));
  const [journal] = adventure.journal;
  assert.ok(journal);
  assert.deepEqual(journal.ownership, { default: 0 });
  assert.equal(adventure.scenes.length, 2);
  const pins = adventure.scenes.flatMap((scene) => scene.notes);
  const pages = new Set(journal.pages.map((page) => page._id));
  assert.ok(pins.every((pin) => pin.entryId === journal._id && pages.has(pin.pageId)));
  const rooms = journal.pages.filter((page) => /^\d\.\d+\. /.test(page.name));
  assert.ok(rooms.length > 8 && rooms.every((page) => pins.some((pin) => pin.pageId === page._id)));
  for (const scene of adventure.scenes) {
    assert.deepEqual(scene.grid, { type: 1, size: 100, distance: 5, units: "ft" });
    assert.equal(scene.width, 32 * 200);
    assert.ok(existsSync(join(folder, scene.background.src)));
  }
  const { regions } = byUuid(adventure);
  const stairs = [...regions].filter(([, region]) => region.behaviors[0]?.type === "teleportToken");
  assert.equal(stairs.length, 2);
  for (const [uuid, region] of stairs) {
    const otherEnd = regions.get(String(region.behaviors[0]?.system.destination));
    assert.equal(otherEnd?.behaviors[0]?.system.destination, uuid);
  }
  const ids = JSON.stringify(adventure).match(/"_id":"[^"]*"/g) ?? [];
  assert.ok(ids.every((id) => /^"_id":"[a-zA-Z0-9]{16}"$/.test(id)));
  assert.equal(new Set(ids).size, ids.length);
});

/**
 * @param {string} id
 * @param {string} lock
 */
async function expectLeversToOpen(id, lock) {
  const adventure = await installed(
    id,
    `description = "<script>x</script> @Macro[x] [[/r 1d6]]"
     [[floor]]
     map = ["@12#..", "...N.!"]
     legend.1 = { piece = "lever", id = "one", name = "'); evil('" }
     legend.2 = { piece = "lever", id = "two" }
     legend.N = { piece = "door", ${lock} }`,
  );
  assert.doesNotMatch(String(adventure.journal[0]?.pages[0]?.text.content), /<script|@Macro|\[\[/);
  const { regions, walls } = byUuid(adventure);
  const thrown = new Set();
  const fromUuidSync = (/** @type {string} */ uuid) => ({
    getFlag: () => thrown.has(uuid),
    update: (/** @type {object} */ change) => Object.assign(walls.get(uuid) ?? assert.fail(uuid), change),
  });
  const doorState = () => [...walls.values()].find((wall) => wall.door)?.ds;
  const AsyncFunction = Object.getPrototypeOf(installed).constructor;
  const states = [];
  for (const isSelf of [false, true]) {
    for (const [uuid, region] of regions) {
      const source = String(region.behaviors[0]?.system.source);
      assert.doesNotMatch(source, /evil/);
      const script = new AsyncFunction("game", "region", "fromUuidSync", source);
      await script({ users: { activeGM: { isSelf } } }, { setFlag: () => thrown.add(uuid) }, fromUuidSync);
      states.push(doorState());
    }
  }
  assert.deepEqual(states, [2, 2, 2, 1]);
}

test("a door opens when the referee's client has run the scripts of all its levers", () =>
  expectLeversToOpen("levers", 'needs_all = ["one", "two"]'));

test("so does a gate that waits only for levers", () => expectLeversToOpen("gate", 'open_while = "one and two"'));
