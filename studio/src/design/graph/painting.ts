/** A graph sheet, and over it the route through it. */
import { plus, type Place } from "../../core/geometry";
import { detailScale } from "../../map/ground";
import type { Pen } from "../../map/pen";
import { colourOfStep, paintParty, stepsShown } from "../overlays";
import * as state from "../state";
import { drawGraph } from "./drawing";
import { areaSize, boxOf, type Area, type Graph, type Passage } from "./layout";

const areaAt = ({ areas }: Graph, { floor, x }: Place) => (floor === 0 ? areas[x] : undefined);

/** The colour of each passage that the route has taken, by the numbers of its two areas. */
function waysTaken(graph: Graph): Map<string, string> {
  const taken = new Map<string, string>();
  const steps = stepsShown.value;
  steps.forEach((step, index) => {
    const last = steps[index - 1];
    const before = last ? (last.arrives ?? last) : state.opening.value?.at;
    const [from, to] = [before && areaAt(graph, before), areaAt(graph, step)];
    if (from && to) taken.set(`${from.definition} ${to.definition}`, colourOfStep(index));
  });
  return taken;
}

/** The newest steps of an area are numbered, down its left side. */
function paintNumbers(pen: Pen, graph: Graph) {
  const counts = new Map<Area, number>();
  for (const [index, step] of [...stepsShown.value.entries()].reverse()) {
    const area = areaAt(graph, step);
    const later = (area && counts.get(area)) ?? 0;
    if (!area || later >= 3 || !pen.sees(area.centre)) continue;
    counts.set(area, later + 1);
    const at = plus(boxOf(area), { x: -0.1, y: areaSize.height - 0.3 - later * 0.8 });
    pen.tag(String(index + 1), at, index === state.routeStep.value ? 0.85 : 0.65, colourOfStep(index));
  }
}

/** `marked` tells which definitions stand out. */
export function paintGraph(
  pen: Pen,
  graph: Graph,
  marked = (definition: number) => definition === state.selectedDefinition.value,
  highlight?: string,
): void {
  const taken = waysTaken(graph);
  const colourOf = ({ from, to, thing }: Passage) =>
    taken.get(`${from.definition} ${to.definition}`) ??
    (thing.fields.one_way === true ? undefined : taken.get(`${to.definition} ${from.definition}`));
  drawGraph(pen, graph, { marked, highlight, colourOf });
  if (pen.scale >= detailScale) paintNumbers(pen, graph);
  const party = state.situation.value && areaAt(graph, state.situation.value.at);
  if (party) paintParty(pen, plus(boxOf(party), { x: areaSize.width, y: 0 }));
}
