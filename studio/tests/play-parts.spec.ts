/** The parts of play that need no browser. */
import { expect, test } from "@playwright/test";
import { readFileSync } from "node:fs";
import type { GameEvent, GameState } from "../src/play/game/state";
import { Timeline } from "../src/play/game/timeline";
import { soundOf, sounds } from "../src/play/sound/sounds";

function stateAt(time_ms: number, x_mm: number, open: boolean): GameState {
  const state = { mode: "exploring", time_ms, position: { floor: 1, x_mm, y_mm: 0 }, doors: [{ door: 0, open }] };
  return state as GameState;
}

function eventOf(name: string, more = {}): GameEvent {
  return { code: `exploration.${name}`, visibility: "player", time_ms: 0, ...more } as GameEvent;
}

test("a long command is shown at the pace of the game's clock @desktop", () => {
  const timeline = new Timeline(stateAt(0, 0, true));
  const closing = eventOf("door.closed", { time_ms: 400, door: 0 });
  timeline.add("move_party", stateAt(600, 3000, false), [closing]);
  expect(timeline.advance(300)).toEqual([]);
  expect([timeline.partyPosition()?.x, timeline.state.doors[0]?.open]).toEqual([1500, true]);
  expect(timeline.advance(150)).toEqual([closing]);
  expect(timeline.state.doors[0]?.open).toBe(false);
  timeline.advance(5000);
  expect([timeline.now, timeline.partyPosition()?.x]).toEqual([600, 3000]);
});

test("a teleporter does not drag the party through the rock @desktop", () => {
  const timeline = new Timeline(stateAt(0, 0, true));
  timeline.add("move_party", stateAt(600, 30_000, true), [eventOf("party.teleported", { time_ms: 300 })]);
  timeline.advance(400);
  expect([timeline.partyPosition()?.x, timeline.warps]).toEqual([0, 0]);
  timeline.advance(400);
  expect([timeline.partyPosition()?.x, timeline.warps]).toEqual([30_000, 1]);
});

test("each event of a mechanism has a sound, and no two sounds are alike @desktop", () => {
  const schema = readFileSync(new URL("../../docs/schemas/event.schema.json", import.meta.url), "utf8");
  const names = new Set(
    schema.match(
      /(?<="exploration\.)(door|lever|trap|lift|light|puzzle|block|switch|word|crate|state|trigger|thing)\.\w+/g,
    ),
  );
  for (const name of ["slid", "shot", "leapt", "teleported", "respawned"]) names.add(`party.${name}`);
  expect(names.size).toBeGreaterThan(20);
  expect([...names].filter((name) => soundOf(eventOf(name, { kind: "spikes" })).length === 0)).toEqual([]);
  const all = Object.values(sounds).map((sound) =>
    JSON.stringify(typeof sound === "function" ? sound(eventOf("")) : sound),
  );
  expect(new Set(all).size).toBe(all.length);
});
