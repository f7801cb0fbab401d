/** What a tap on a graph does, with each tool. */
import * as icons from "lucide";
import type { Draft, Thing } from "../../core/draft";
import { known } from "../../core/knowledge";
import type { Point } from "../../map/view";
import { tell } from "../../shell/messages";
import { draft, edit } from "../../shell/work";
import { counted } from "../../ui/words";
import { declare } from "../conditions";
import { freshName, namesIn } from "../names";
import { fieldsFor, type Stamp } from "../stamps";
import { camera, graph, isDrawerOpen, pane, selectedDefinition, showPane, type ToolName } from "../state";
import { is, isPassage, pieceWith, removeThing, setFields } from "../things";
import type { Tool } from "../tools";
import { holds, pointAlong } from "./layout";

const areaAt = (point: Point) => graph.value?.areas.find((area) => holds(area, point));

/** The area that is there, or else the nearest passage within a finger's width. */
function definitionAt(point: Point): number | undefined {
  let nearest = { distance: Math.max(0.5, 20 / camera.view.value.scale), definition: undefined as number | undefined };
  for (const passage of graph.value?.passages ?? []) {
    for (let share = 0; share <= 1; share += 1 / 32) {
      const { x, y } = pointAlong(passage, share);
      const distance = Math.hypot(x - point.x, y - point.y);
      if (distance < nearest.distance) nearest = { distance, definition: passage.definition };
    }
  }
  return areaAt(point)?.definition ?? nearest.definition;
}

const idOf = (area: Thing | undefined) => namesIn(area?.fields.id)[0] ?? "";

function withPassage(before: Draft, from: string, to: string): Draft {
  const piece = known.catalog.pieces.find(({ name }) => isPassage({ piece: name }));
  return {
    ...before,
    definitions: [...before.definitions, { piece: piece?.name ?? "", x: 0, y: 0, fields: { from, to } }],
  };
}

function addArea(before: Draft, beyond: number | undefined): Draft {
  const piece = pieceWith("area");
  const id = freshName(piece, before.definitions.map(idOf));
  const added = { ...before, definitions: [...before.definitions, { piece, x: 0, y: 0, fields: { id } }] };
  return beyond === undefined ? added : withPassage(added, idOf(before.definitions[beyond]), id);
}

/** An area takes its passages with it. */
export function removeDefinition(index: number | undefined): void {
  selectedDefinition.value = undefined;
  edit((before) => {
    const thing = before.definitions[index ?? -1];
    if (!thing || !is(thing, "area")) return removeThing(before, thing);
    if (before.floors.length === 0 && before.definitions.filter((each) => is(each, "area")).length === 1)
      return "A graph needs at least one area.";
    const passages = before.definitions.filter(({ fields }) => [fields.from, fields.to].includes(idOf(thing)));
    if (passages.length > 0) tell(`${counted(passages.length, "passage")} went with it.`);
    return { ...before, definitions: before.definitions.filter((each) => each !== thing && !passages.includes(each)) };
  });
}

function select(point: Point) {
  selectedDefinition.value = definitionAt(point);
  if (selectedDefinition.value !== undefined) showPane("details");
  else if (pane.value === "details") [pane.value, isDrawerOpen.value] = ["proof", false];
}

function join(point: Point) {
  const [from, to] = [draft.value?.definitions[selectedDefinition.value ?? -1], areaAt(point)];
  const isSecond = from && to && is(from, "area") && to.definition !== selectedDefinition.value;
  if (isSecond) edit((before) => withPassage(before, idOf(from), idOf(to.thing)));
  selectedDefinition.value = isSecond ? undefined : to?.definition;
}

export const graphTools: Partial<Record<ToolName, Tool>> = {
  select: {
    label: "Select",
    key: "V",
    icon: icons.MousePointer2,
    hint: "Tap an area or a passage to change it.",
    tap: select,
  },
  room: {
    label: "Area",
    key: "R",
    icon: icons.SquareDashed,
    hint: "Tap an area to add another beyond it.",
    tap(point) {
      const beyond = areaAt(point)?.definition;
      edit((before) => addArea(before, beyond));
    },
  },
  erase: {
    label: "Erase",
    key: "E",
    icon: icons.Eraser,
    hint: "Tap an area or a passage to remove it.",
    tap: (point) => removeDefinition(definitionAt(point)),
  },
  wire: { label: "Passage", key: "W", icon: icons.Cable, hint: "Tap one area, and then another.", tap: join },
};

/** Puts a piece of the palette into the area that is tapped. */
export function furnisher(stamp: Stamp): Tool {
  const tap = (point: Point) => {
    const index = areaAt(point)?.definition;
    selectedDefinition.value = index;
    edit((before) => {
      const [area, fields] = [before.definitions[index ?? -1], fieldsFor(stamp, before)];
      const made = Object.keys(fields).length > 0 ? { piece: stamp.piece, ...fields } : stamp.piece;
      return area
        ? declare(setFields(before, area, { things: [area.fields.things ?? [], made].flat() }), stamp.state)
        : before;
    });
  };
  return { label: stamp.label, icon: icons.Stamp, hint: `${stamp.label}: tap an area.`, tap };
}
