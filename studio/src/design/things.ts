/** Edits to a draft's things. */
import type { Json } from "lintel";
import type { Trait } from "../core/catalog";
import { isTable, type Draft, type DraftFloor, type Fields, type Thing } from "../core/draft";
import { minus, opposite, plus, sameSquare, step, type Place, type Side } from "../core/geometry";
import { known, pieceNamed } from "../core/knowledge";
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

export const isPassage = (thing: Pick<Thing, "piece">) => declares(thing, "from") && declares(thing, "to");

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

export const pieceWith = (trait: Trait) => known.catalog.pieces.find((piece) => has(piece, trait))?.name ?? "";

/** The thing that one entry of a field stands for. A name alone is a key in what is carried, and a piece in an area. */
function nestedIn(holder: Thing, name: string, entry: Json): Thing | undefined {
  const type = pieceNamed(holder.piece)?.fields.find((field) => field.name === name)?.type;
  const made = (piece: Json | undefined, fields: Fields) =>
    typeof piece === "string" ? { ...holder, piece, fields } : undefined;
  if (type === "item") return isTable(entry) ? made(entry.piece, entry) : made(pieceWith("key"), { id: entry });
  if (type === "things") return isTable(entry) ? made(entry.piece, entry) : made(entry, {});
  // A passage's door.
  return type === "data" && is({ piece: name }, "lock") && isTable(entry) ? made(name, entry) : undefined;
}

/** What a thing carries, or an area holds. */
export function heldBy(holder: Thing): Thing[] {
  return Object.entries(holder.fields).flatMap(([name, value]) =>
    [value].flat().flatMap((entry) => nestedIn(holder, name, entry) ?? []),
  );
}

/** Changes a thing, and each within it that is written as a table. */
export function changeWithin(holder: Thing, change: (thing: Thing) => Thing): Thing {
  const changeEntry = (name: string, entry: Json): Json => {
    if (Array.isArray(entry)) return entry.map((each) => changeEntry(name, each));
    const nested = isTable(entry) && nestedIn(holder, name, entry);
    return nested ? changeWithin(nested, change).fields : entry;
  };
  const entries = Object.entries(holder.fields).map(([name, value]) => [name, changeEntry(name, value)] as const);
  return change({ ...holder, fields: Object.fromEntries(entries) });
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
