/** Undo and Redo, which show what they changed. */
import type { Draft, DraftFloor } from "../core/draft";
import { contains, minus, plus, squaresBetween, type Square } from "../core/geometry";
import { windowOf } from "../map/view";
import { tell } from "../shell/messages";
import * as work from "../shell/work";
import * as state from "./state";

/** What each square of the board holds, as text to compare. */
function contentsOf(floor: DraftFloor): Map<string, string> {
  const contents = new Map<string, string>();
  const add = (square: Square, ...content: unknown[]) => {
    const key = JSON.stringify(plus(square, floor.origin));
    contents.set(key, (contents.get(key) ?? "") + JSON.stringify(content));
  };
  squaresBetween({ x: 0, y: 0 }, { x: floor.width - 1, y: floor.height - 1 }).forEach((square, index) => {
    const terrain = floor.terrains[(floor.terrain[index] ?? 0) - 1];
    const shape = floor.shapes[index];
    if (shape !== "#") add(square, shape, floor.heights[index] ?? "0", terrain?.piece, terrain?.fields);
  });
  for (const thing of floor.things) add(thing, thing.piece, thing.side, thing.fields);
  for (const { at, rects, ...notes } of floor.rooms) {
    const [x = 0, y = 0] = at ?? rects?.[0] ?? [];
    add({ x, y }, notes);
  }
  return contents;
}

function changedSquare(before: DraftFloor | undefined, after: DraftFloor): Square | undefined {
  if (before === after) return undefined;
  const [olds, news] = [before ? contentsOf(before) : new Map<string, string>(), contentsOf(after)];
  const key = [...news.keys(), ...olds.keys()].find((each) => olds.get(each) !== news.get(each));
  return key === undefined ? undefined : (JSON.parse(key) as Square);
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
  if (!before || !after || before === after || state.shownPane.value === "sheet") return;
  if (after.floors.length < before.floors.length) return tell(`${done}: a floor is gone.`);
  const place = placeOfChange(before, after);
  if (!place) {
    const isShown = state.shownPane.value === "details" && !state.selection.value;
    return isShown ? undefined : tell(`${done}: a change to the dungeon's details, or to its text.`);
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
