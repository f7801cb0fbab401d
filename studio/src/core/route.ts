/** A walkthrough or a counterexample, from src/backend/route.cpp. */
import { indexOf, type Place } from "./geometry";
import { has, type SceneFloor } from "./scene";
import type { GameState } from "./wire";

/** Floor 0 stands for the draft's definitions. */
type ThingNumber = [floor: number, thing: number];

/** How a dungeon stands. In a graph, a place is on floor 0, and its `x` counts the areas. */
export interface Situation extends Pick<GameState, "values" | "crates" | "absent"> {
  at: Place;
  held: [id: string, count: number][];
  open: ThingNumber[];
  used: ThingNumber[];
}

export interface RouteStep extends Place {
  text: string;
  /** The squares that lead to it. */
  path: [x: number, y: number][];
  /** The area that it is in, if it is not on a floor. */
  room?: string;
  /** Where it leaves the party, if that is elsewhere. */
  arrives?: Place;
  changes?: Partial<Situation>;
}

export function situationAfter(opening: Situation, steps: RouteStep[]): Situation {
  return steps.reduce((before, step) => ({ ...before, ...step.changes, at: step.arrives ?? step }), opening);
}

/** The floor with its crates where they now are, without the terrain that is absent, and with what is done faded. */
export function floorIn(floor: SceneFloor, { crates, absent, open, used }: Situation): SceneFloor {
  const isHere = ([number]: number[]) => number === floor.number;
  const terrain = [...floor.terrain];
  for (const [, x, y] of absent.filter(isHere)) terrain[indexOf(floor, { x, y })] = 0;
  const done = new Set([...open, ...used].filter(isHere).map(([, thing]) => thing));
  const crate = floor.sprites.find((sprite) => has(sprite, "crate"));
  const sprites = [
    ...floor.sprites.flatMap((sprite) => (has(sprite, "crate") ? [] : { ...sprite, isFaded: done.has(sprite.thing) })),
    ...crates.filter(isHere).flatMap(([, x, y]) => (crate ? { ...crate, x, y } : [])),
  ];
  return { ...floor, terrain, sprites };
}
