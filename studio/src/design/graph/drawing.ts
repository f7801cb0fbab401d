/** The areas and passages of a graph sheet. */
import type { Json } from "lintel";
import { isTable, type Fields } from "../../core/draft";
import { minus, plus } from "../../core/geometry";
import { detailScale } from "../../map/ground";
import { boxRound, colours, lineThrough, type Pen } from "../../map/pen";
import type { Point } from "../../map/view";
import { inWords } from "../../ui/words";
import { namesIn } from "../names";
import { heldBy } from "../things";
import { areaSize, boxOf, holds, pointAlong, type Area, type Graph, type Passage } from "./layout";

const mostThings = 5;
const longestLabel = 30;
const selectedColour = "#f0b040";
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

function paintArea(pen: Pen, area: Area, title: string | undefined) {
  const { centre, thing } = area;
  pen.fill(boxRound(boxOf(area)), colours.paper);
  if (pen.scale < detailScale) return;
  const things = heldBy(thing);
  const shown = things.length > mostThings ? things.slice(0, mostThings - 1) : things;
  const name = title ?? inWords(namesIn(thing.fields.name ?? thing.fields.id).join());
  pen.name(name, plus(centre, { x: 0, y: things.length > 0 ? -0.55 : 0 }), areaSize.width - 0.4);
  const slot = (index: number) =>
    plus(centre, { x: (index - (Math.min(things.length, mostThings) - 1) / 2) * 0.92, y: 0.45 });
  shown.forEach(({ piece }, index) => pen.figure(piece, slot(index), colours.faint));
  if (shown.length < things.length) pen.text(`+${things.length - shown.length}`, slot(shown.length), 0.5, colours.ink);
}

export interface Emphasis {
  /** Whether a definition of the draft, given by its index, stands out. */
  marked?: (definition: number) => boolean;
  highlight?: string;
  colourOf?: (passage: Passage) => string | undefined;
  /** In place of the area's own name. */
  titleOf?: (area: Area) => string | undefined;
}

export function drawGraph(pen: Pen, graph: Graph, emphasis: Emphasis): void {
  const { marked, highlight = selectedColour, colourOf, titleOf } = emphasis;
  for (const passage of graph.passages) {
    const colour = marked?.(passage.definition) ? highlight : colourOf?.(passage);
    paintPassage(pen, passage, colour ?? passageColour, colour ? 0.2 : 0.1);
  }
  for (const area of graph.areas) {
    if (!pen.sees(area.centre)) continue;
    if (marked?.(area.definition)) pen.stroke(boxRound(boxOf(area), 0.12), highlight, pen.atLeast(3));
    paintArea(pen, area, titleOf?.(area));
  }
  if (pen.scale < detailScale) return;
  for (const passage of graph.passages) {
    const [label, at] = [labelOf(passage), pointAlong(passage, passage.labelShare)];
    if (label && pen.sees(at)) pen.label(label, at, 0.42);
  }
}
