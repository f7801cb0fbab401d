/** The floor in hand, and over it the proof and the work in progress. */
import { computed } from "@preact/signals";
import { step } from "../core/geometry";
import { floorIn, type RouteStep, type Situation } from "../core/route";
import type { Preview } from "../core/service";
import { paintGround } from "../map/ground";
import { boxRound, colours, lineThrough, type Pen } from "../map/pen";
import { paintThings, positionOf } from "../map/things";
import { centreOf, type Box, type Point } from "../map/view";
import { draft, proof } from "../shell/work";
import { previewed } from "./fixes";
import * as state from "./state";
import { sameSpot, type Spot } from "./things";
import { wiresOf } from "./wiring";

const wires = computed(() => (draft.value ? wiresOf(draft.value) : []));

const floorShown = computed(() => {
  const [floor, situation] = [state.sceneFloor.value, state.situation.value];
  return floor && situation ? floorIn(floor, situation) : floor;
});

/** The route up to the chosen step, while the proof is shown. */
export const stepsShown = computed(() =>
  state.shownPane.value === "proof" && !previewed.value
    ? state.route.value.slice(0, (state.routeStep.value ?? Infinity) + 1)
    : [],
);

export function colourOfStep(index: number): string {
  return state.isCounterexample.value && index === state.route.value.length - 1 ? colours.danger : colours.route;
}

export function paintParty(pen: Pen, { x, y }: Point): void {
  const [ring, radius] = [new Path2D(), pen.atLeast(8, 0.46)];
  ring.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill(ring, "#f0b04055");
  pen.stroke(ring, colours.ink, radius / 2.8);
  pen.stroke(ring, "#f0b040", radius / 5);
}

/** Terrain that is away leaves its outline. */
function paintAbsent(pen: Pen, floor: number, { absent }: Situation) {
  for (const [number, x, y] of absent) {
    if (number === floor && pen.sees({ x, y }))
      pen.stroke(boxRound({ x, y, width: 1, height: 1 }, -0.14), colours.faint, 0.04, [0.08, 0.1]);
  }
}

function legOf({ path }: RouteStep): Path2D {
  return lineThrough(path.map(([x, y]) => centreOf({ x, y })));
}

/** The numbered steps, and the ways between them. Stepping through shows it up to the chosen step. */
function routePainters(floor: number): [ways: (pen: Pen) => void, numbers: (pen: Pen) => void] {
  const chosen = state.routeStep.value;
  const steps = [...stepsShown.value.entries()].filter(([, each]) => each.floor === floor);
  const ways = (pen: Pen) => {
    for (const [index, each] of steps) {
      if (index === chosen) pen.stroke(legOf(each), colourOfStep(index), pen.atLeast(3, 0.17));
      else pen.stroke(legOf(each), `${colourOfStep(index)}b0`, pen.atLeast(2.5, 0.11), [0, pen.atLeast(4, 0.25)]);
    }
  };
  const numbers = (pen: Pen) => {
    const taken = new Map<string, number>();
    for (const [index, { x, y }] of steps) {
      const before = taken.get(`${x} ${y}`) ?? 0;
      const size = index === chosen ? pen.atLeast(22, 0.7) : pen.atLeast(13, 0.48);
      taken.set(`${x} ${y}`, before + size * 1.2);
      pen.tag(String(index + 1), { x: x + 0.2 - size / 3 - before, y: y + 0.8 + size / 3 }, size, colourOfStep(index));
    }
  };
  return [ways, numbers];
}

/** An error has a cross and a whole ring, and a warning an exclamation mark and a broken one. */
function paintFaults(pen: Pen, floor: number) {
  for (const fault of proof.value?.diagnostics.toReversed() ?? []) {
    const place = state.placeOf(fault);
    if (place?.floor !== floor || fault.severity === "note" || !pen.sees(place)) continue;
    const isError = fault.severity === "error";
    const [colour, { x, y }, radius] = [
      isError ? colours.danger : colours.warning,
      centreOf(place),
      pen.atLeast(13, 0.78),
    ];
    const ring = new Path2D();
    ring.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill(ring, `${colour}26`);
    pen.stroke(ring, colours.paper, radius / 4.5);
    pen.stroke(ring, colour, radius / 8, isError ? [] : [radius / 4, radius / 4]);
    pen.tag(isError ? "×" : "!", { x: x - radius * 0.72, y: y - radius * 0.72 }, radius * 0.9, colour);
  }
}

function paintWire(pen: Pen, from: Spot, to: Spot) {
  const [start, end] = [positionOf(from), positionOf(to)];
  const path = new Path2D();
  const sag = Math.hypot(end.x - start.x, end.y - start.y) / 7;
  path.moveTo(start.x, start.y);
  path.quadraticCurveTo((start.x + end.x) / 2 + sag / 2, (start.y + end.y) / 2 + sag, end.x, end.y);
  pen.stroke(path, colours.ink, pen.atLeast(4, 0.14));
  pen.stroke(path, "#f0b040", pen.atLeast(2, 0.08));
}

/** Every wire while wiring, and otherwise those of what is selected. */
function paintWires(pen: Pen, floor: number) {
  const [selected, loose] = [state.selection.value, state.looseEnd.value];
  const isWiring = state.tool.value === "wire";
  // Reading the wires would have every edit painted twice: once as it is made, and again with its scene.
  if (!isWiring && !selected) return;
  for (const ends of wires.value) {
    const isShown = isWiring || (selected && ends.some((end) => sameSpot(end, selected)));
    if (isShown && ends.every((end) => end.floor === floor)) paintWire(pen, ...ends);
  }
  if (loose?.floor === floor && state.cursor.value) paintWire(pen, loose, state.cursor.value);
}

/** A square, or a strip along one of its edges. */
export function boxOf(spot: Spot): Box {
  if (!spot.side) return { x: spot.x, y: spot.y, width: 1, height: 1 };
  const [width, height] = step(spot, spot.side).x === spot.x ? [1, 0.4] : [0.4, 1];
  const { x, y } = positionOf(spot);
  return { x: x - width / 2, y: y - height / 2, width, height };
}

function paintPointing(pen: Pen, floor: number) {
  const [selected, box] = [state.looseEnd.value ?? state.selection.value, state.marquee.value];
  if (selected?.floor === floor) {
    const outline = boxRound(boxOf(selected), 0.05);
    pen.stroke(outline, colours.ink, pen.atLeast(5));
    pen.stroke(outline, "#f0b040", pen.atLeast(3));
  }
  if (box) {
    pen.fill(boxRound(box), "#f0b04055");
    pen.stroke(boxRound(box), colours.amber, pen.atLeast(2));
    pen.tag(
      `${box.width}×${box.height}`,
      { x: box.x + box.width / 2, y: box.y - pen.atLeast(18) },
      pen.atLeast(22),
      colours.ink,
    );
  }
}

/** The floor as a fix would leave it, with a frame round each square that it changes. */
export function paintPreview(board: Pen, { scene, squares }: Preview): void {
  const floor = scene.floors[state.floor.value - 1];
  if (!floor) return;
  board.from(state.sceneFloor.value?.origin, (pen) => {
    paintGround(pen, floor);
    paintThings(pen, floor);
    for (const { change, x, y } of squares.filter((square) => square.floor === floor.number)) {
      const isGone = change === "remove";
      const colour = isGone ? colours.danger : colours.mended;
      const [margin, size] = [pen.atLeast(3, 0.08), pen.atLeast(14, 0.5)];
      const frame = boxRound({ x, y, width: 1, height: 1 }, margin);
      pen.fill(frame, `${colour}26`);
      pen.stroke(frame, colours.paper, pen.atLeast(5, 0.16));
      pen.stroke(frame, colour, pen.atLeast(3, 0.09), isGone ? [0.2, 0.2] : []);
      if (change !== "change") pen.tag(isGone ? "−" : "+", { x: x - margin, y: y - margin }, size, colour);
    }
  });
}

export function paintDesign(board: Pen): void {
  const [floor, situation] = [floorShown.value, state.situation.value];
  if (!floor) return;
  const [paintWays, paintNumbers] = routePainters(floor.number);
  board.from(floor.origin, (pen) => {
    paintGround(pen, floor);
    if (situation) paintAbsent(pen, floor.number, situation);
    paintWays(pen);
  });
  paintWires(board, floor.number);
  board.from(floor.origin, (pen) => {
    paintThings(pen, floor);
    paintFaults(pen, floor.number);
    if (situation?.at.floor === floor.number) paintParty(pen, centreOf(situation.at));
    paintNumbers(pen);
  });
  paintPointing(board, floor.number);
}
