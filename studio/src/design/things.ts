/** Edits to a draft's things. */
import type { Json } from "lintel";
import type { Field } from "../core/catalog";
import type { Draft, DraftFloor, Fields, Thing } from "../core/draft";
import { minus, opposite, plus, sameSquare, step, type Place, type Side } from "../core/geometry";
import { pieceNamed } from "../core/knowledge";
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

function changeEvery(draft: Draft, change: (thing: Thing) => Thing | undefined): Draft {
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

export function namesIn(value: Json | undefined): string[] {
  return [value].flat().filter((each) => typeof each === "string");
}

function fieldsOfType(thing: Thing, ...types: Field["type"][]): string[] {
  return (
    pieceNamed(thing.piece)
      ?.fields.filter(({ type }) => types.includes(type))
      .map(({ name }) => name) ?? []
  );
}

/** The parts that a thing is, or carries. */
export function partsOf(thing: Thing): string[] {
  const idOf = (item: Json | undefined) => (item && typeof item === "object" && !Array.isArray(item) ? item.id : item);
  return fieldsOfType(thing, "id", "item").flatMap((name) =>
    [thing.fields[name]].flat().flatMap((each) => namesIn(idOf(each))),
  );
}

export function allParts(draft: Draft): string[] {
  return [
    ...new Set([...allThings(draft).flatMap(({ thing }) => partsOf(thing)), ...namesIn(draft.header.starts_with)]),
  ];
}

/** The parts that a thing waits for. */
export function needsOf(thing: Thing): string[] {
  return fieldsOfType(thing, "part", "parts").flatMap((name) => namesIn(thing.fields[name]));
}

/** Whatever waited for a part under its old name goes on waiting for it. */
export function renamePart(draft: Draft, from: string, to: string): Draft {
  const renamed = (value: Json | undefined): Json | undefined =>
    Array.isArray(value) ? value.map((each) => renamed(each) ?? null) : value === from ? to : value;
  return changeEvery(draft, (thing) => {
    const changes = fieldsOfType(thing, "part", "parts").map((name) => [name, renamed(thing.fields[name])] as const);
    return { ...thing, fields: withFields(thing.fields, Object.fromEntries(changes)) };
  });
}

/** A letter for a key, as on a typed map, and otherwise a name such as "lever_2". */
export function freshId(piece: string, taken: string[]): string {
  const letter = piece === "key" && Array.from("abcdefghijklmnopqrstuvwxyz").find((each) => !taken.includes(each));
  for (let number = 1; ; number++) {
    const id = letter || `${piece}_${number}`;
    if (!taken.includes(id)) return id;
  }
}

/** Digs the square out if need be, and takes the place of what was there. */
export function placeThing(draft: Draft, spot: Spot, made: Omit<Thing, "x" | "y">): Draft {
  const rivals = thingsAt(draft, spot).filter((thing) => isMark(thing) === isMark(made));
  const starts =
    made.piece === "start"
      ? allThings(draft)
          .map(({ thing }) => thing)
          .filter(({ piece }) => piece === "start")
      : [];
  const dug = dig([...rivals, ...starts].reduce(removeThing, draft), spot.floor, [spot]);
  return changeFloor(spot.side || isMark(made) ? dug : cover(dug, spot.floor, [spot]), spot.floor, (floor) => ({
    ...floor,
    things: [...floor.things, { ...made, ...minus(spot, floor.origin), side: spot.side }],
  }));
}
