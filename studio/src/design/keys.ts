/** The keyboard: shortcuts, and a cursor that does all that a mouse can. */
import { step, type Side } from "../core/geometry";
import type { Stroke } from "../map/gestures";
import { centreOf, squareAt } from "../map/view";
import { redo, undo } from "./history";
import { camera, chooseTool, cursor, fitFloor, floor, goToFloor, selection, shownPane, type ToolName } from "./state";
import { dragFrom, removeSelected, tapAt, toolsOnOffer } from "./tools";

const arrows: Record<string, Side | undefined> = {
  ArrowUp: "north",
  ArrowRight: "east",
  ArrowDown: "south",
  ArrowLeft: "west",
};

const shortcuts: Record<string, (() => void) | undefined> = {
  Escape: () => {
    chooseTool("select");
    selection.value = undefined;
  },
  PageUp: () => goToFloor(floor.value - 1),
  PageDown: () => goToFloor(floor.value + 1),
  "+": () => camera.zoom(1.4),
  "=": () => camera.zoom(1.4),
  "-": () => camera.zoom(1 / 1.4),
  f: fitFloor,
};

/** It lasts for as long as Shift is held. */
let stroke: Stroke | undefined;

function moveCursor(side: Side, drags: boolean) {
  const from = cursor.value ?? selection.value ?? squareAt(camera.view.value);
  const to = step(from, side);
  if (drags) stroke ??= dragFrom(centreOf(from), false);
  stroke?.move(centreOf(to));
  cursor.value = { floor: floor.value, ...to };
  camera.reveal(to);
}

function actionFor({ key, shiftKey, ctrlKey, metaKey, altKey, target }: KeyboardEvent): (() => void) | undefined {
  const letter = key.toLowerCase();
  if (ctrlKey || metaKey)
    return letter === "y" || (letter === "z" && shiftKey) ? redo : letter === "z" ? undo : undefined;
  if (altKey) return undefined;
  // Some browsers leave the focus on the body when a tab is clicked, and keys pressed then are meant for the sheet.
  if (target instanceof HTMLCanvasElement || (target === document.body && shownPane.value !== "sheet")) {
    if (key === "Delete" || key === "Backspace") return removeSelected;
    const [side, pointed] = [arrows[key], cursor.value];
    if (side) return () => moveCursor(side, shiftKey);
    if (pointed && (key === "Enter" || key === " ")) return () => tapAt(centreOf(pointed));
  }
  const named = Object.entries(toolsOnOffer()).find(([, each]) => each.key?.toLowerCase() === letter);
  return named ? () => chooseTool(named[0] as ToolName) : (shortcuts[key] ?? shortcuts[letter]);
}

/** Gives the function that stops it. */
export function listenToKeys(): () => void {
  const listening = new AbortController();
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target instanceof Element && event.target.closest("input, textarea, select, dialog")) return;
    const action = actionFor(event);
    if (action) event.preventDefault();
    action?.();
  };
  const onKeyUp = ({ key }: KeyboardEvent) => {
    if (key !== "Shift") return;
    stroke?.end?.();
    stroke = undefined;
  };
  addEventListener("keydown", onKeyDown, listening);
  addEventListener("keyup", onKeyUp, listening);
  return () => listening.abort();
}
