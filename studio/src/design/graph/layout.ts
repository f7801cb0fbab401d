/** Where the areas and passages of a graph sheet are drawn. A sheet gives no positions. */
import type { Draft, Thing } from "../../core/draft";
import { contains, minus, plus } from "../../core/geometry";
import type { Box, Point } from "../../map/view";
import { namesIn } from "../names";
import { heldBy, is } from "../things";

export const areaSize = { width: 5, height: 2.2 };
/** From one area to the next, which leaves room for a passage's label. */
const pitch = { x: 6.5, y: 5.6 };

export interface Area {
  thing: Thing;
  /** An index into the draft's definitions. */
  definition: number;
  centre: Point;
}

export interface Passage extends Omit<Area, "centre"> {
  from: Area;
  to: Area;
  /** The control point of its curve. */
  bend: Point;
  /** How far along it its label is, from 0 to 1. */
  labelShare: number;
}

export interface Graph {
  /** In the order of the sheet, by which the core counts them. */
  areas: Area[];
  passages: Passage[];
  bounds: Box;
}

export const boxOf = ({ centre }: Area): Box => ({
  ...minus(centre, { x: areaSize.width / 2, y: areaSize.height / 2 }),
  ...areaSize,
});

export const holds = (area: Area, point: Point) => contains(areaSize, minus(point, boxOf(area)));

/** `share` runs from 0 at the centre of `from` to 1 at that of `to`. */
export function pointAlong({ from, to, bend }: Passage, share: number): Point {
  const along = (axis: "x" | "y") =>
    (1 - share) ** 2 * from.centre[axis] + 2 * share * (1 - share) * bend[axis] + share ** 2 * to.centre[axis];
  return { x: along("x"), y: along("y") };
}

/** Each area hangs under the one from which a search from the start first reaches it, centred over its own. */
function placeAsTree(areas: Area[], passages: Passage[]) {
  const nodes = new Map(areas.map((area) => [area, { area, neighbours: [] as Area[], row: -1, left: 0, width: 0 }]));
  for (const { from, to } of passages) {
    nodes.get(from)?.neighbours.push(to);
    nodes.get(to)?.neighbours.push(from);
  }
  const hasStart = ({ thing }: Area) => heldBy(thing).some((each) => is(each, "start"));
  let nextColumn = 0;
  for (const root of [...areas.filter(hasStart), ...areas].flatMap((area) => nodes.get(area) ?? [])) {
    if (root.row >= 0) continue;
    Object.assign(root, { row: 0, left: nextColumn });
    const tree = [{ node: root, parent: undefined as typeof root | undefined }];
    for (const { node: parent } of tree) {
      for (const node of parent.neighbours.flatMap((area) => nodes.get(area) ?? [])) {
        if (node.row >= 0) continue;
        node.row = parent.row + 1;
        tree.push({ node, parent });
      }
    }
    for (const { node, parent } of tree.toReversed()) {
      node.width ||= 1;
      if (parent) parent.width += node.width;
    }
    nextColumn += root.width;
    for (const { node, parent } of tree) {
      // A parent's `left` moves on past each of its children.
      if (parent) [node.left, parent.left] = [parent.left, parent.left + node.width];
      node.area.centre = { x: (node.left + node.width / 2) * pitch.x, y: node.row * pitch.y };
    }
  }
}

/** A passage within a row dips under it. Those between the same two areas fan out, with their labels staggered. */
function bend(passages: Passage[]) {
  const bundles = new Map<string, Passage[]>();
  for (const passage of passages) {
    const key = [passage.from.definition, passage.to.definition].sort().join();
    bundles.set(key, [...(bundles.get(key) ?? []), passage]);
  }
  for (const bundle of bundles.values()) {
    bundle.forEach((passage, index) => {
      const { x, y } = minus(passage.to.centre, passage.from.centre);
      const aside = index - (bundle.length - 1) / 2;
      const shift = y === 0 ? { x: 0, y: pitch.y * 0.7 + index * 1.6 } : { x: aside * 3, y: 0 };
      passage.bend = plus(plus(passage.from.centre, { x: x / 2, y: y / 2 }), shift);
      passage.labelShare = 0.5 + (Math.sign(y) * aside * 0.36) / bundle.length;
    });
  }
}

/** Nothing unless it is a graph sheet. A passage that lacks an end is left out. */
export function graphOf({ definitions, floors }: Draft): Graph | undefined {
  if (floors.length > 0) return undefined;
  const all = definitions.map((thing, definition) => ({ thing, definition }));
  const areas = all.filter(({ thing }) => is(thing, "area")).map((each) => ({ ...each, centre: { x: 0, y: 0 } }));
  if (areas.length === 0) return undefined;
  const byId = new Map(areas.map((area) => [namesIn(area.thing.fields.id)[0], area]));
  const passages = all.flatMap((each) => {
    const [from, to] = ["from", "to"].flatMap((end) => namesIn(each.thing.fields[end])).map((id) => byId.get(id));
    return from && to && from !== to ? { ...each, from, to, bend: from.centre, labelShare: 0.5 } : [];
  });
  placeAsTree(areas, passages);
  bend(passages);
  const reach = (axis: "x" | "y") => areas.reduce((most, { centre }) => Math.max(most, centre[axis]), 0);
  const bounds = { x: 0, y: -pitch.y / 2, width: reach("x") + pitch.x / 2, height: reach("y") + pitch.y };
  return { areas, passages, bounds };
}
