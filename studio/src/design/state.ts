/** What the designer is doing, as against what has been drawn. */
import { batch, computed, effect, signal } from "@preact/signals";
import type { Diagnostic } from "lintel";
import { plus, type Place, type Square } from "../core/geometry";
import { situationAfter } from "../core/route";
import { Camera } from "../map/camera";
import { legibleScale } from "../map/things";
import { centreOf, squareAt, type Box } from "../map/view";
import { draft, proof, replacements, scene } from "../shell/work";
import { graphOf, type Graph } from "./graph/layout";
import type { Stamp } from "./stamps";
import type { Spot } from "./things";

export type ToolName = "select" | "room" | "dig" | "erase" | "wire" | "rock" | "corridor" | "raise" | "lower";

export type Pane = "pieces" | "proof" | "details" | "sheet";

export const camera = new Camera();
export const tool = signal<ToolName | Stamp>("select");
export const selection = signal<Spot | undefined>(undefined);
/** In a graph, what is selected is an area or a passage: an index into the draft's definitions. */
export const selectedDefinition = signal<number | undefined>(undefined);
/** The first of the two taps that make a wire. */
export const looseEnd = signal<Spot | undefined>(undefined);
/** Where the mouse or the arrow keys point. */
export const cursor = signal<Spot | undefined>(undefined);
/** The rectangle that is being dragged out. */
export const marquee = signal<Box | undefined>(undefined);

export const pane = signal<Pane>("proof");
/** On a phone the panes lie in a drawer, and the palette is one of them. */
export const isDrawerOpen = signal(false);
const narrow = matchMedia("(max-width: 900px)");
export const isNarrow = signal(narrow.matches);
narrow.addEventListener("change", () => (isNarrow.value = narrow.matches));
export const shownPane = computed(() => {
  if (isNarrow.value) return isDrawerOpen.value ? pane.value : undefined;
  return pane.value === "pieces" ? "proof" : pane.value;
});

const chosenFloor = signal(1);
export const floorCount = computed(() => (draft.value ?? scene.value)?.floors.length ?? 0);
export const floor = computed(() => Math.max(1, Math.min(chosenFloor.value, floorCount.value)));
export const sceneFloor = computed(() => scene.value?.floors[floor.value - 1]);

/** The last that could be drawn, if the dungeon is a graph sheet. */
export const graph = signal<Graph | undefined>(undefined);
effect(() => {
  if (draft.value ?? !scene.value) graph.value = draft.value && graphOf(draft.value);
});

/** A softlock has both a counterexample and a walkthrough. */
export const prefersWalkthrough = signal(false);
export const isCounterexample = computed(() => !prefersWalkthrough.value && !!proof.value?.counterexample.length);
export const route = computed(() => proof.value?.[isCounterexample.value ? "counterexample" : "walkthrough"] ?? []);
/** An index into `route`. */
export const routeStep = signal<number | undefined>(undefined);
route.subscribe(() => (routeStep.value = undefined));

export const opening = computed(() => proof.value?.opening);
/** How the dungeon stands after the chosen step, while the proof is shown. */
export const situation = computed(() =>
  opening.value && routeStep.value !== undefined && shownPane.value === "proof"
    ? situationAfter(opening.value, route.value.slice(0, routeStep.value + 1))
    : undefined,
);

export function showPane(chosen: Pane): void {
  pane.value = chosen;
  isDrawerOpen.value = true;
}

export function chooseTool(chosen: ToolName | Stamp): void {
  batch(() => {
    tool.value = chosen;
    looseEnd.value = selectedDefinition.value = undefined;
    if (pane.value === "pieces") isDrawerOpen.value = false;
  });
}

export function fitFloor(): void {
  const bounds = graph.peek()?.bounds;
  if (bounds) camera.fitBox(bounds);
  else camera.fit(sceneFloor.peek());
}

export function goToFloor(number: number): void {
  batch(() => {
    chosenFloor.value = Math.max(1, Math.min(number, floorCount.value));
    selection.value = cursor.value = undefined;
    fitFloor();
  });
}

/** A place as the core counts it, on the board. */
export function onBoard(place: Place): Square {
  const area = place.floor === 0 && graph.value?.areas[place.x];
  return area ? squareAt(area.centre) : plus(place, scene.value?.floors[place.floor - 1]?.origin);
}

export function placeOf({ floor, x, y }: Diagnostic): Place | undefined {
  return floor !== undefined && x !== undefined && y !== undefined ? { floor, x, y } : undefined;
}

export function lookAt(place: Place): void {
  if (place.floor !== floor.value && !graph.value) goToFloor(place.floor);
  const { scale } = camera.view.value;
  if (scale < legibleScale) camera.view.value = { ...centreOf(onBoard(place)), scale: 1.5 * legibleScale };
  camera.reveal(onBoard(place));
}

replacements.subscribe(() =>
  batch(() => {
    chooseTool("select");
    pane.value = "proof";
    isDrawerOpen.value = false;
    prefersWalkthrough.value = false;
    goToFloor(1);
  }),
);
