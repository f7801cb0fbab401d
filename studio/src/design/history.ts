/** Undo and Redo, which show what they changed. */
import type { Draft, DraftFloor } from "../core/draft";
import { contains, indexOf, minus, plus, type Square } from "../core/geometry";
import { windowOf } from "../map/view";
import { tell } from "../shell/messages";
import * as work from "../shell/work";
import * as state from "./state";

/** The square of the board that has each thing and each room's notes, by a text that changes when they do. */
function contentsOf({ things, rooms, origin }: DraftFloor): Map<string, Square> {
  const contents = new Map<string, Square>();
  const add = (square: Square, ...content: unknown[]) =>
    contents.set(JSON.stringify([plus(square, origin), content]), plus(square, origin));
  for (const thing of things) add(thing, thing.piece, thing.side, thing.fields);
  for (const { at, rects, ...notes } of rooms) {
    const [x = 0, y = 0] = at ?? rects?.[0] ?? [];
    add({ x, y }, notes);
  }
  return contents;
}

/** Gives the shape, the height and the terrain of a square of the board, as text to compare. */
function groundOf(floor: DraftFloor): (square: Square) => string {
  const terrains = ["", ...floor.terrains.map(({ piece, fields }) => JSON.stringify([piece, fields]))];
  return (square) => {
    const index = indexOf(floor, minus(square, floor.origin));
    const shape = floor.shapes[index] ?? "#";
    return shape === "#" ? shape : `${shape}${floor.heights[index] ?? 0}${terrains[floor.terrain[index] ?? 0] ?? ""}`;
  };
}

function changedSquare(before: DraftFloor | undefined, after: DraftFloor): Square | undefined {
  if (before === after) return undefined;
  if (!before) return plus({ x: after.width >> 1, y: after.height >> 1 }, after.origin);
  const [olds, news] = [contentsOf(before), contentsOf(after)];
  const content = [...news, ...olds].find(([key]) => olds.has(key) !== news.has(key));
  if (content) return content[1];
  const [oldGround, newGround] = [groundOf(before), groundOf(after)];
  const { width, height, origin } = before.shapes.length > after.shapes.length ? before : after;
  for (let index = 0; index < width * height; index++) {
    const square = plus({ x: index % width, y: Math.floor(index / width) }, origin);
    if (oldGround(square) !== newGround(square)) return square;
  }
  return undefined;
}

/** A floor that grew comes first, since the chutes that end on it change with it. Next comes the one in view. */
function placeOfChange(before: Draft, after: Draft) {
  const places = after.floors.flatMap((floor, index) => {
    const old = before.floors[index];
    const square = changedSquare(old, floor);
    return square ? [{ floor: index + 1, ...square, isReshaped: old?.shapes !== floor.shapes }] : [];
  });
  const reshaped = places.filter(({ isReshaped }) => isReshaped);
  const likely = reshaped.length > 0 ? reshaped : places;
  return likely.find(({ floor }) => floor === state.floor.value) ?? likely[0];
}

async function travel(move: () => void, done: string) {
  const before = work.draft.value;
  move();
  const after = await work.settledDraft();
  // The definitions may have other numbers now.
  if (before?.definitions.length !== after?.definitions.length) state.selectedDefinition.value = undefined;
  if (!before || !after || before === after || state.graph.value || state.shownPane.value === "sheet") return;
  const hasLostFloor = after.floors.length < before.floors.length;
  const place = hasLostFloor ? undefined : placeOfChange(before, after);
  if (!place) {
    if (hasLostFloor) tell(`${done}: a floor is gone.`);
    else if (state.shownPane.value !== "details" || state.selection.value)
      tell(`${done}: a change to the dungeon's details, or to its text.`);
    return;
  }
  const { floor, x, y } = place;
  if (floor !== state.floor.value) {
    if (floor > before.floors.length) await work.settledText().catch(() => undefined);
    state.goToFloor(floor);
    state.selection.value = { floor, x, y };
    tell(`${done} on floor ${floor}.`);
  }
  const seen = windowOf(state.camera.view.value, state.camera.screen.value);
  if (!contains(seen, minus(place, seen))) state.camera.reveal(place);
}

export const undo = () => void travel(work.undo, "Undone");
export const redo = () => void travel(work.redo, "Redone");
