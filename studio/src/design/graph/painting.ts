/** A graph sheet, and over it the route through it. */
import type { Json } from "lintel";
import { isTable, type Fields } from "../../core/draft";
import { minus, plus, type Place } from "../../core/geometry";
import { detailScale } from "../../map/ground";
import { boxRound, colours, lineThrough, type Pen } from "../../map/pen";
import type { Point } from "../../map/view";
import { inWords } from "../../ui/words";
import { namesIn } from "../names";
import { colourOfStep, paintParty, stepsShown } from "../overlays";
import * as state from "../state";
import { heldBy } from "../things";
import { areaSize, boxOf, holds, pointAlong, type Area, type Graph, type Passage } from "./layout";

const mostThings = 5;
const longestLabel = 30;
const passageColour = "#9c8f7a";

function costIn({ costs }: Fields): string[] {
  return Object.entries(isTable(costs) ? costs : {}).map(([name, amount]) => `−${JSON.stringify(amount)} ${name}`);
}

function lockIn(door: Json | undefined): string[] {
  if (!isTable(door)) return [];
  const { needs, needs_all, needs_any, opened_by, open_while, spends, shut_by, opens_from } = door;
  const locks = [
    namesIn([needs, needs_all, opened_by, open_while].flat() as Json[]).join(" and "),
    namesIn(needs_any).join(" or "),
    ...namesIn(spends).map((kind) => `${kind} key`),
    ...namesIn(shut_by).map((part) => `until ${part}`),
    ...(opens_from ? ["barred"] : costIn(door)),
  ];
  return [["door", ...locks.filter(Boolean)].join(": ")];
}

/** What it takes to go that way. */
function labelOf({ thing: { fields } }: Passage): string {
  const label = [...namesIn(fields.when), ...costIn(fields), ...lockIn(fields.door)].join(", ");
  return label.length > longestLabel ? `${label.slice(0, longestLabel - 1)}…` : label;
}

function curveOf({ from, to, bend }: Passage): Path2D {
  const path = lineThrough([from.centre]);
  path.quadraticCurveTo(bend.x, bend.y, to.centre.x, to.centre.y);
  return path;
}

/** Where the passage meets the area that it leads to. */
function arrowheadOf(passage: Passage): Path2D {
  let share = 1;
  while (share > 0.5 && holds(passage.to, pointAlong(passage, share))) share -= 0.005;
  const tip = pointAlong(passage, share);
  const back = minus(pointAlong(passage, share - 0.02), tip);
  const corner = (turn: number): Point => {
    const angle = Math.atan2(back.y, back.x) + turn;
    return plus(tip, { x: 0.7 * Math.cos(angle), y: 0.7 * Math.sin(angle) });
  };
  return lineThrough([tip, corner(0.42), corner(-0.42)]);
}

function paintPassage(pen: Pen, passage: Passage, colour: string, width: number) {
  pen.stroke(curveOf(passage), colour, pen.atLeast(width * 12, width));
  if (passage.thing.fields.one_way === true) pen.fill(arrowheadOf(passage), colour);
}

function paintArea(pen: Pen, area: Area) {
  const { centre, thing } = area;
  pen.fill(boxRound(boxOf(area)), colours.paper);
  if (pen.scale < detailScale) return;
  const things = heldBy(thing);
  const shown = things.length > mostThings ? things.slice(0, mostThings - 1) : things;
  const name = namesIn(thing.fields.name ?? thing.fields.id).join();
  pen.name(inWords(name), plus(centre, { x: 0, y: things.length > 0 ? -0.55 : 0 }), areaSize.width - 0.4);
  const slot = (index: number) =>
    plus(centre, { x: (index - (Math.min(things.length, mostThings) - 1) / 2) * 0.92, y: 0.45 });
  shown.forEach(({ piece }, index) => pen.figure(piece, slot(index), colours.faint));
  if (shown.length < things.length) pen.text(`+${things.length - shown.length}`, slot(shown.length), 0.5, colours.ink);
}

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
  highlight = "#f0b040",
): void {
  const taken = waysTaken(graph);
  for (const passage of graph.passages) {
    const { from, to, definition, thing } = passage;
    const back = thing.fields.one_way === true ? undefined : taken.get(`${to.definition} ${from.definition}`);
    const colour = marked(definition) ? highlight : (taken.get(`${from.definition} ${to.definition}`) ?? back);
    paintPassage(pen, passage, colour ?? passageColour, colour ? 0.2 : 0.1);
  }
  for (const area of graph.areas) {
    if (!pen.sees(area.centre)) continue;
    if (marked(area.definition)) pen.stroke(boxRound(boxOf(area), 0.12), highlight, pen.atLeast(3));
    paintArea(pen, area);
  }
  if (pen.scale >= detailScale) {
    for (const passage of graph.passages) {
      const [label, at] = [labelOf(passage), pointAlong(passage, passage.labelShare)];
      if (label && pen.sees(at)) pen.label(label, at, 0.42);
    }
    paintNumbers(pen, graph);
  }
  const party = state.situation.value && areaAt(graph, state.situation.value.at);
  if (party) paintParty(pen, plus(boxOf(party), { x: areaSize.width, y: 0 }));
}
