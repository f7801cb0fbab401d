/** Edits to a draft's floors and their squares. Floors count from 1, and squares are those of the board. */
import type { Json } from "lintel";
import { isTable, type Draft, type DraftFloor, type RoomContent, type Thing } from "../core/draft";
import { clamp, contains, indexOf, minus, plus, sides, step, zero, type Place, type Square } from "../core/geometry";
import { known, pieceNamed } from "../core/knowledge";
import { has } from "../core/scene";

export type Shape = "#" | "." | ",";

const longestSide = 1024;

export function changeFloor(draft: Draft, number: number, change: (floor: DraftFloor) => DraftFloor): Draft {
  const before = draft.floors[number - 1];
  const after = before && change(before);
  return !after || after === before ? draft : { ...draft, floors: draft.floors.with(number - 1, after) };
}

export function shapeAt(floor: DraftFloor, square: Square): Shape {
  return (floor.shapes[indexOf(floor, minus(square, floor.origin))] ?? "#") as Shape;
}

/** The places in a field that holds one, or a list of them. */
export function placesIn(value: Json | undefined): Place[] {
  if (!Array.isArray(value)) return [];
  if (value.some(Array.isArray)) return value.flatMap(placesIn);
  const [floor = 0, x = 0, y = 0] = value.map(Number);
  return [{ floor, x, y }];
}

/** As a field holds them. */
export function valueOfPlaces(places: Place[]): Json | undefined {
  const lists = places.map(({ floor, x, y }) => [floor, x, y]);
  return lists.length > 1 ? lists : lists[0];
}

/** Changes every field that names a place, such as where a chute ends. A field that gets no place is dropped. */
function changePlaces(draft: Draft, change: (place: Place) => Place | undefined): Draft {
  const changeThing = (thing: Thing): Thing => {
    const declared = pieceNamed(thing.piece)?.fields ?? [];
    const entries = Object.entries(thing.fields).flatMap(([name, value]): [string, Json][] => {
      const type = declared.find((field) => field.name === name)?.type;
      if (!Array.isArray(value) || (type !== "place" && type !== "places")) return [[name, value]];
      const changed = valueOfPlaces(placesIn(value).flatMap((place) => change(place) ?? []));
      return changed ? [[name, changed]] : [];
    });
    return { ...thing, fields: Object.fromEntries(entries) };
  };
  return { ...draft, floors: draft.floors.map((floor) => ({ ...floor, things: floor.things.map(changeThing) })) };
}

/** osrlib's own data names squares in ways that are not declared, so those squares must keep their numbers. */
function hasFixedNumbers(draft: Draft): boolean {
  return draft.definitions.some(({ piece }) => has(pieceNamed(piece), "imported"));
}

function shiftedRoom({ ...room }: RoomContent, { x, y }: Square): RoomContent {
  if (isTable(room.card) && Array.isArray(room.card.origin)) {
    const [left, top] = room.card.origin;
    room.card = { ...room.card, origin: [Number(left) + x, Number(top) + y] };
  }
  if (room.at) return { ...room, at: [room.at[0] + x, room.at[1] + y] };
  return { ...room, rects: room.rects?.map(([left, top, width, height]) => [left + x, top + y, width, height]) };
}

/** Grows a floor to hold these squares with a wall round them, as far as it can. */
function grown(draft: Draft, number: number, squares: Square[]): Draft {
  const floor = draft.floors[number - 1];
  const outside = floor
    ? squares.map((square) => minus(square, floor.origin)).filter((square) => !contains(floor, square))
    : [];
  if (!floor || outside.length === 0) return draft;
  const reach = (axis: "x" | "y", length: number) => {
    const least = outside.reduce((so, square) => Math.min(so, square[axis] < 0 ? square[axis] - 1 : 0), 0);
    const most = outside.reduce((so, square) => Math.max(so, square[axis] >= length ? square[axis] + 2 : 0), length);
    const before = hasFixedNumbers(draft) ? 0 : Math.min(0 - least, longestSide - length);
    return [before, Math.min(before + most, longestSide)] as const;
  };
  const [[x, width], [y, height]] = [reach("x", floor.width), reach("y", floor.height)];
  const shift = { x, y };
  const spread = <Cell>(cells: ArrayLike<Cell>, blank: Cell) =>
    Array.from(
      { length: width * height },
      (_, index) => cells[indexOf(floor, minus({ x: index % width, y: Math.floor(index / width) }, shift))] ?? blank,
    );
  const larger = changeFloor(draft, number, () => ({
    ...floor,
    width,
    height,
    origin: minus(floor.origin ?? zero, shift),
    shapes: spread(floor.shapes, "#").join(""),
    heights: floor.heights && spread(floor.heights, "0").join(""),
    terrain: spread(floor.terrain, 0),
    things: floor.things.map((thing) => ({ ...thing, ...plus(thing, shift) })),
    rooms: floor.rooms.map((room) => shiftedRoom(room, shift)),
  }));
  return changePlaces(larger, (place) => (place.floor === number ? { ...place, ...plus(place, shift) } : place));
}

/** Where in a floor's lists the squares are that it has. */
function indicesOf(floor: DraftFloor, squares: Square[]): number[] {
  return squares.map((square) => indexOf(floor, minus(square, floor.origin))).filter((index) => index >= 0);
}

function written<Cell>(cells: ArrayLike<Cell>, indices: number[], cellFor: (index: number) => Cell): Cell[] {
  const copy = Array.from(cells);
  for (const index of indices) copy[index] = cellFor(index);
  return copy;
}

/** Gives `shape` to those of the squares that have one of the shapes in `over`. */
export function dig(draft: Draft, number: number, squares: Square[], shape: Shape = ".", over = "#"): Draft {
  return changeFloor(grown(draft, number, squares), number, (floor) => {
    const indices = indicesOf(floor, squares).filter((index) => over.includes(floor.shapes.charAt(index)));
    if (indices.length === 0) return floor;
    // On a floor with heights, new ground is level with the ground that it is dug from.
    const beside = floor.heights
      ? indicesOf(
          floor,
          squares.flatMap((square) => sides.map((side) => step(square, side))),
        )
      : [];
    const level = floor.heights[beside.find((index) => floor.shapes[index] !== "#") ?? -1] ?? "0";
    const heightFor = (index: number) => (floor.shapes[index] === "#" ? level : floor.heights.charAt(index));
    return {
      ...floor,
      shapes: written(floor.shapes, indices, () => shape as string).join(""),
      heights: floor.heights && written(floor.heights, indices, heightFor).join(""),
    };
  });
}

/** Turns squares to rock, with all that is on them. The core sees to the notes of their rooms. */
export function fill(draft: Draft, number: number, squares: Square[]): Draft {
  return changeFloor(draft, number, (floor) => {
    const indices = indicesOf(floor, squares).filter((index) => floor.shapes[index] !== "#");
    if (indices.length === 0) return floor;
    const gone = new Set(indices);
    return {
      ...floor,
      shapes: written(floor.shapes, indices, () => "#").join(""),
      terrain: written(floor.terrain, indices, () => 0),
      things: floor.things.filter((thing) => !gone.has(indexOf(floor, thing))),
    };
  });
}

export function terrainOn(floor: DraftFloor, square: Square): Thing | undefined {
  return floor.terrains[(floor.terrain[indexOf(floor, minus(square, floor.origin))] ?? 0) - 1];
}

/** The squares that join this one and have the same terrain. */
export function patchAt(floor: DraftFloor, { x, y }: Square): Square[] {
  const [terrain, patch] = [terrainOn(floor, { x, y }), new Map([[`${x} ${y}`, { x, y }]])];
  for (const square of patch.values()) {
    for (const next of sides.map((side) => step(square, side))) {
      if (terrain && terrainOn(floor, next) === terrain) patch.set(`${next.x} ${next.y}`, next);
    }
  }
  return [...patch.values()];
}

/** Covers squares with a terrain, or with none. */
export function cover(draft: Draft, number: number, squares: Square[], terrain?: Thing): Draft {
  return changeFloor(terrain ? dig(draft, number, squares) : draft, number, (floor) => {
    const spelt = (each?: Thing) => JSON.stringify([each?.piece, each?.fields, each?.props ?? {}]);
    const isSame = (each: Thing) => spelt(each) === spelt(terrain);
    const terrains = !terrain || floor.terrains.some(isSame) ? floor.terrains : [...floor.terrains, terrain];
    const laid = terrains.findIndex(isSame) + 1;
    const indices = indicesOf(floor, squares).filter((index) => floor.terrain[index] !== laid);
    return indices.length === 0 ? floor : { ...floor, terrains, terrain: written(floor.terrain, indices, () => laid) };
  });
}

export function raise(draft: Draft, number: number, squares: Square[], by: number): Draft {
  return changeFloor(draft, number, (floor) => {
    const before = floor.heights || "0".repeat(floor.shapes.length);
    const indices = indicesOf(floor, squares).filter((index) => floor.shapes[index] !== "#");
    const heights = written(before, indices, (index) => String(clamp(Number(before[index]) + by, 0, 9))).join("");
    return heights === before ? floor : { ...floor, heights: /[1-9]/.test(heights) ? heights : "" };
  });
}

/** A new deepest floor, of one small room. It has the stairs up that the floor above wants, if it wants any. */
export function addFloor(draft: Draft): Draft {
  const shapes = ["#######", "#.....#", "#.....#", "#.....#", "#######"].join("");
  const wantsStairs = draft.floors
    .at(-1)
    ?.things.some(({ piece, fields }) => has(pieceNamed(piece), "descends") && !fields.link);
  const stairs = known.catalog.pieces.find((piece) => has(piece, "stairs") && has(piece, "arrival"));
  const things = wantsStairs && stairs ? [{ piece: stairs.name, x: 2, y: 2, fields: {} }] : [];
  const terrain = Array.from(shapes, () => 0);
  return {
    ...draft,
    floors: [
      ...draft.floors,
      { name: "", width: 7, height: 5, shapes, heights: "", terrain, terrains: [], things, rooms: [] },
    ],
  };
}

/** `onStranded` hears of each chute or teleporter that led to it. */
export function removeFloor(draft: Draft, number: number, onStranded: () => void): Draft {
  return changePlaces({ ...draft, floors: draft.floors.toSpliced(number - 1, 1) }, (place) => {
    if (place.floor !== number) return { ...place, floor: place.floor - Number(place.floor > number) };
    onStranded();
    return undefined;
  });
}
