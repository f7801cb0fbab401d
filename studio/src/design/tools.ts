/** What a tap or a drag on the map does, with each tool. */
import * as icons from "lucide";
import type { Draft } from "../core/draft";
import { minus, sameSquare, squaresAlong, squaresBetween, type Side, type Square } from "../core/geometry";
import { pieceNamed } from "../core/knowledge";
import type { Stroke } from "../map/gestures";
import { centreOf, squareAt, type Point } from "../map/view";
import { tell } from "../shell/messages";
import { abandon, amend, canUndo, draft, edit } from "../shell/work";
import { counted, inWords } from "../ui/words";
import { declare } from "./conditions";
import { furnisher, graphTools, removeDefinition } from "./graph/editing";
import { isLinkage } from "./linkage";
import { cover, dig, fill, raise, shapeAt, terrainOn } from "./floors";
import { fieldsFor, isMadeBy, type Stamp } from "./stamps";
import {
  camera,
  floor,
  graph,
  isDrawerOpen,
  isNarrow,
  looseEnd,
  marquee,
  pane,
  selectedDefinition,
  selection,
  showPane,
  tool,
  type ToolName,
} from "./state";
import { allThings, is, placeThing, removeThing, rivalAt, sameSpot, thingsAt, type Spot } from "./things";
import { canBeWired, canOpen, listOf, wirableAt, wire } from "./wiring";

export interface Tool {
  label: string;
  hint: string;
  icon: icons.IconNode;
  key?: string;
  /** Without it, a tap is a drag that goes nowhere. */
  tap?: (point: Point) => void;
  /** Without a stroke, a drag pans. */
  drag?: (from: Point, isTouch: boolean) => Stroke | undefined;
}

type Paint = (draft: Draft, floor: number, squares: Square[]) => Draft;

function edgeAt(point: Point): Spot & { side: Side } {
  const { x, y } = minus(point, centreOf(squareAt(point)));
  const side = Math.abs(x) > Math.abs(y) ? (x > 0 ? "east" : "west") : y > 0 ? "south" : "north";
  return { floor: floor.value, ...squareAt(point), side };
}

/** The square, unless the point is close to an edge with something on it. */
export function spotAt(point: Point): Spot {
  const chosen = tool.value;
  const { x, y } = minus(point, centreOf(squareAt(point)));
  const isNearEdge = Math.max(Math.abs(x), Math.abs(y)) > 0.28;
  const takesEdge =
    typeof chosen === "string"
      ? isNearEdge && draft.value && thingsAt(draft.value, edgeAt(point)).length > 0
      : chosen.onEdge;
  return takesEdge ? edgeAt(point) : { floor: floor.value, ...squareAt(point) };
}

const thingAt = (spot: Spot) => draft.value && thingsAt(draft.value, spot)[0];

/** Paints each square that the stroke crosses, once. */
function brush(paint: Paint, from: Point): Stroke {
  const painted = new Set<string>();
  const number = floor.value;
  let last = squareAt(from);
  const stroke: Stroke = {
    move(point) {
      const squares = squaresAlong(last, (last = squareAt(point))).filter(({ x, y }) => !painted.has(`${x} ${y}`));
      for (const { x, y } of squares) painted.add(`${x} ${y}`);
      edit((before) => paint(before, number, squares), stroke);
    },
    cancel: () => abandon(stroke),
  };
  return stroke;
}

function rectangle(paint: Paint, from: Point): Stroke {
  const [number, corner] = [floor.value, squareAt(from)];
  let other = corner;
  return {
    move(point) {
      other = squareAt(point);
      const [x, y] = [Math.min(corner.x, other.x), Math.min(corner.y, other.y)];
      marquee.value = { x, y, width: Math.abs(corner.x - other.x) + 1, height: Math.abs(corner.y - other.y) + 1 };
    },
    end() {
      marquee.value = undefined;
      edit((before) => paint(before, number, squaresBetween(corner, other)));
    },
    cancel: () => (marquee.value = undefined),
  };
}

/** Fills squares with rock, and tells of the things that the stroke has buried. */
function burier(): Paint {
  let buried = 0;
  return (before, number, squares) => {
    const after = fill(before, number, squares);
    const gone = allThings(before).length - allThings(after).length;
    if (gone > 0) tell(`The rock took the place of ${counted((buried += gone), "thing")}.`);
    return after;
  };
}

/** The stroke's first square says what it erases, so that clearing things does not fill in the room. */
function eraser(from: Point): Stroke {
  const spot = spotAt(from);
  const drawn = draft.value?.floors[spot.floor - 1];
  const clear: Paint = (before, _, squares) =>
    squares.reduce((so, square) => removeThing(so, thingsAt(so, { ...spot, ...square })[0]), before);
  return brush(thingAt(spot) ? clear : drawn && terrainOn(drawn, spot) ? cover : burier(), from);
}

export function removeSelected(): void {
  const spot = selection.value;
  if (graph.value) removeDefinition(selectedDefinition.value);
  if (!spot) return;
  edit((before) => {
    const [thing] = thingsAt(before, spot);
    return thing ? removeThing(before, thing) : cover(before, spot.floor, [spot]);
  });
}

function select(point: Point) {
  const spot = spotAt(point);
  const drawn = draft.value?.floors[spot.floor - 1];
  selection.value = thingAt(spot) || (drawn && shapeAt(drawn, spot) !== "#") ? spot : undefined;
  if (selection.value) showPane("details");
  else if (pane.value === "details") [pane.value, isDrawerOpen.value] = ["proof", false];
  if (selection.value && isNarrow.value) {
    camera.hold();
    camera.reveal(spot);
  }
}

/** A finger moves only what is selected, or panning would scatter things. */
function mover(from: Point, isTouch: boolean): Stroke | undefined {
  const [start, before] = [spotAt(from), draft.value];
  const thing = thingAt(start);
  if (!before || !thing || (isTouch && !(selection.value && sameSpot(selection.value, start)))) return undefined;
  let spot = (selection.value = start);
  const stroke: Stroke = {
    move(point) {
      const [next, lifted] = [{ ...start, ...squareAt(point) }, removeThing(before, thing)];
      const drawn = before.floors[next.floor - 1];
      if (
        !drawn ||
        sameSquare(next, spot) ||
        shapeAt(drawn, next) === "#" ||
        terrainOn(drawn, next) ||
        thingsAt(lifted, next).length > 0
      )
        return;
      selection.value = spot = next;
      amend((first) => {
        const [moved] = thingsAt(first, start);
        return moved && !sameSquare(next, start) ? placeThing(removeThing(first, moved), next, moved) : first;
      }, stroke);
    },
    cancel() {
      abandon(stroke);
      selection.value = start;
    },
  };
  return stroke;
}

const endAt = (spot: Spot) => draft.value && wirableAt(draft.value, spot);

function wireTo(point: Point) {
  const [spot, from] = [spotAt(point), looseEnd.value];
  const thing = endAt(spot);
  if (!from) {
    if (thing && canBeWired(thing)) looseEnd.value = selection.value = spot;
    return;
  }
  const [first, isOther] = [endAt(from), !sameSpot(from, spot)];
  if (isOther) edit((before) => wire(before, from, spot));
  // A door with a list of parts is ready for the next.
  if (!(isOther && thing && first && listOf(first))) looseEnd.value = undefined;
}

const tools: Record<ToolName, Tool> = {
  select: {
    label: "Select",
    key: "V",
    icon: icons.MousePointer2,
    hint: "Tap anything to change it, or take a tool and draw.",
    tap: select,
    drag: mover,
  },
  room: {
    label: "Room",
    key: "R",
    icon: icons.SquareDashed,
    hint: "Drag out a room.",
    drag: (from) => rectangle(dig, from),
  },
  dig: {
    label: "Dig",
    key: "D",
    icon: icons.Brush,
    hint: "Drag to dig a passage.",
    drag: (from) => brush((...paint) => dig(...paint, ".", "#,"), from),
  },
  erase: {
    label: "Erase",
    key: "E",
    icon: icons.Eraser,
    hint: "Tap a thing to remove it, or bare floor to fill it in.",
    drag: eraser,
  },
  wire: {
    label: "Wire",
    key: "W",
    icon: icons.Cable,
    hint: "Tap a lever, a key, a plate or a control, and then what it works.",
    tap: wireTo,
  },
  rock: {
    label: "Rock",
    icon: icons.BrickWall,
    hint: "Drag out a block of rock.",
    drag: (from) => rectangle(burier(), from),
  },
  corridor: {
    label: "Wide corridor",
    icon: icons.Route,
    hint: "Drag to lay floor that is never part of a room.",
    drag: (from) => brush((...paint) => dig(...paint, ",", "#."), from),
  },
  raise: {
    label: "Raise",
    icon: icons.ArrowUpFromLine,
    hint: "Drag to raise the ground. A step of two is a cliff.",
    drag: (from) => brush((...paint) => raise(...paint, 1), from),
  },
  lower: {
    label: "Lower",
    icon: icons.ArrowDownToLine,
    hint: "Drag to lower the ground.",
    drag: (from) => brush((...paint) => raise(...paint, -1), from),
  },
};

/** Stamping a square again changes nothing. A dungeon has one start, so that is moved. */
function stamped(before: Draft, spot: Spot, stamp: Stamp): Draft {
  const rival = rivalAt(before, spot, stamp);
  if (rival && isMadeBy(rival, stamp)) return before;
  if (rival && Object.keys(rival.fields).length > 0)
    tell(`That took the place of the ${inWords(rival.piece).toLowerCase()} that was there.`);
  const start = is(stamp, "start") ? allThings(before).find(({ thing }) => is(thing, "start"))?.thing : undefined;
  const made = start ?? { piece: stamp.piece, fields: fieldsFor(stamp, removeThing(before, rival)) };
  return declare(placeThing(removeThing(before, start), spot, made), stamp.state);
}

function place(stamp: Stamp, point: Point) {
  const spot = spotAt(point);
  edit((before) => stamped(before, spot, stamp));
  selection.value = spot;
  const hasOtherEnd = is(stamp, "drop") || (draft.value && allThings(draft.value).some(({ thing }) => canOpen(thing)));
  if (stamp.wantsWire && hasOtherEnd) [tool.value, looseEnd.value] = ["wire", spot];
  else if (!isNarrow.value && !is(stamp, "lock") && Object.keys(stamp.fields).length > 0) showPane("details");
}

export const toolsOnOffer = (): Partial<Record<ToolName, Tool>> => (graph.value ? graphTools : tools);

export function toolInHand(): Tool {
  const chosen = tool.value;
  if (typeof chosen === "string") return toolsOnOffer()[chosen] ?? tools[chosen];
  if (graph.value) return furnisher(chosen);
  const { label, piece, fields, onEdge } = chosen;
  const looks = { label, icon: icons.Stamp };
  if (pieceNamed(piece)?.layer !== "terrain") {
    return {
      ...looks,
      hint: `${label}: tap ${onEdge ? "the edge of a square" : "a square"}.`,
      tap: (point) => place(chosen, point),
    };
  }
  return {
    ...looks,
    hint: `${label}: tap or drag.`,
    drag: (from) => brush((...paint) => declare(cover(...paint, { piece, fields, x: 0, y: 0 }), chosen.state), from),
  };
}

export function dragFrom(from: Point, isTouch: boolean): Stroke | undefined {
  camera.hold();
  return toolInHand().drag?.(from, isTouch);
}

export function tapAt(point: Point): void {
  const { tap } = toolInHand();
  tap?.(point);
  const stroke = tap ? undefined : dragFrom(point, false);
  stroke?.move(point);
  stroke?.end?.();
}

export function hintNow(): string {
  const first = looseEnd.value && endAt(looseEnd.value);
  if (tool.value === "select" && !canUndo.value && !graph.value)
    return "Every edit is proved at once. Take a tool and draw, or choose Play.";
  if (!first) return toolInHand().hint;
  if (is(first, "drop")) return "Now tap where it ends, on any floor.";
  if (is(first, "stairs")) return "Now tap the stairs that it meets, on any floor.";
  if (isLinkage(first)) return "Now tap the door that it opens, or the terrain that it takes away.";
  if (canOpen(first)) return "Now tap the door that it opens.";
  if (pieceNamed(first.piece)?.layer === "terrain") return "Now tap what takes it away.";
  if ("needs_all" in first.fields) return "Tap each thing that it waits for, and then the door.";
  return "closes_after" in first.fields ? "Now tap its lever." : "Now tap what opens it.";
}
