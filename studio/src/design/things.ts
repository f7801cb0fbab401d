/** Edits to a draft's things. */
import type { Json } from "lintel";
import type { Trait } from "../core/catalog";
import type { Draft, DraftFloor, Fields, Thing } from "../core/draft";
import { minus, opposite, plus, sameSquare, step, type Place, type Side } from "../core/geometry";
import { pieceNamed } from "../core/knowledge";
import { has } from "../core/scene";
import { changeFloor, cover, dig } from "./floors";

/** A square of the board, or with a `side` one of its edges. */
export interface Spot extends Place {
  side?: Side;
}

export function spotOf(floor: DraftFloor, number: number, thing: Thing): Spot {
  return { floor: number, ...plus(thing, floor.origin), side: thing.side };
}

/** The two squares that share an edge name the same one. */
export function sameSpot(left: Spot, right: Spot): boolean {
  if (left.floor !== right.floor) return false;
  if (left.side === right.side) return sameSquare(left, right);
  return !!left.side && right.side === opposite[left.side] && sameSquare(step(left, left.side), right);
}

/** Whether its piece has any of these traits. */
export function is({ piece }: Pick<Thing, "piece">, ...traits: Trait[]): boolean {
  return has(pieceNamed(piece), ...traits);
}

export function declares({ piece }: Pick<Thing, "piece">, field: string): boolean {
  return pieceNamed(piece)?.fields.some(({ name }) => name === field) ?? false;
}

const isMark = (thing: Pick<Thing, "piece">) => pieceNamed(thing.piece)?.layer === "mark";

/** Marks, which share their squares, come last. */
export function thingsAt(draft: Draft, spot: Spot): Thing[] {
  const floor = draft.floors[spot.floor - 1];
  const things = floor?.things.filter((thing) => sameSpot(spotOf(floor, spot.floor, thing), spot)) ?? [];
  return things.sort((left, right) => Number(isMark(left)) - Number(isMark(right)));
}

export function allThings(draft: Draft): { thing: Thing; spot: Spot }[] {
  return draft.floors.flatMap((floor, index) =>
    floor.things.map((thing) => ({ thing, spot: spotOf(floor, index + 1, thing) })),
  );
}

export function changeEvery(draft: Draft, change: (thing: Thing) => Thing | undefined): Draft {
  const changeAll = (things: Thing[]) => things.flatMap((thing) => change(thing) ?? []);
  const floors = draft.floors.map((floor) => ({
    ...floor,
    things: changeAll(floor.things),
    terrains: floor.terrains.map((each) => change(each) ?? each),
  }));
  return { ...draft, floors, definitions: changeAll(draft.definitions) };
}

export function removeThing(draft: Draft, thing: Thing | undefined): Draft {
  return thing ? changeEvery(draft, (each) => (each === thing ? undefined : each)) : draft;
}

/** A field that is given as `undefined` is taken out. */
export function withFields(
  fields: Record<string, Json | undefined>,
  changes: Record<string, Json | undefined>,
): Fields {
  return Object.fromEntries(
    Object.entries({ ...fields, ...changes }).filter(([, value]) => value !== undefined),
  ) as Fields;
}

export function setFields(draft: Draft, thing: Thing, changes: Record<string, Json | undefined>): Draft {
  return changeEvery(draft, (each) =>
    each === thing ? { ...thing, fields: withFields(thing.fields, changes) } : each,
  );
}

/** What a thing would take the place of. */
export function rivalAt(draft: Draft, spot: Spot, made: Pick<Thing, "piece">): Thing | undefined {
  return thingsAt(draft, spot).find((thing) => isMark(thing) === isMark(made));
}

/** Digs the square out if need be, and takes the place of what was there. */
export function placeThing(draft: Draft, spot: Spot, made: Omit<Thing, "x" | "y">): Draft {
  const dug = dig(removeThing(draft, rivalAt(draft, spot, made)), spot.floor, [spot]);
  return changeFloor(spot.side || isMark(made) ? dug : cover(dug, spot.floor, [spot]), spot.floor, (floor) => ({
    ...floor,
    things: [...floor.things, { ...made, ...minus(spot, floor.origin), side: spot.side }],
  }));
}
