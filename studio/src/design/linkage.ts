/** Wires that are conditions: from a plate, a control or a part, to a door, a terrain or anything with a `when`. */
import type { Draft, Thing } from "../core/draft";
import { pieceNamed } from "../core/knowledge";
import { canStandInCondition, withTermToggled, wordsOf } from "../core/language";
import { declare, stateOf } from "./conditions";
import { cover, patchAt } from "./floors";
import { freshName, labelsOf, namesIn, partsOf, takenNames } from "./names";
import { declares, is, setFields, withFields, type Spot } from "./things";

/** The field by which a thing follows a condition, if it can. */
export function conditionFieldOf({ piece }: Thing): string | undefined {
  return pieceNamed(piece)?.fields.find(({ type }) => type === "condition")?.name;
}

/** A control or a trigger, which is there only for what it does to the state. */
export const isControl = (thing: Thing) => declares(thing, "does") && declares(thing, "once");

/** It works other things only through conditions. */
export const isLinkage = (thing: Thing) => isControl(thing) || labelsOf(thing).length > 0;

interface Signal {
  draft: Draft;
  /** What holds once the thing has been worked, and the opposite. */
  on: string;
  off: string;
}

const bare = (draft: Draft, name: string): Signal => ({ draft, on: name, off: `not ${name}` });

function signalOfEffect(draft: Draft, effect: string): Signal | string {
  const [name = "", value] = wordsOf(effect).map(({ text }) => text);
  const declared = stateOf(draft)[name];
  if (declared === undefined) return `Its effect changes "${name}", which is not in the state. Mend that first.`;
  if (Array.isArray(declared)) {
    const reached = value ?? namesIn(declared).at(1) ?? "";
    return { draft, on: `${name} == ${reached}`, off: `${name} != ${reached}` };
  }
  const isCleared = value === undefined ? declared === true : ["false", "0"].includes(value) || effect.includes("-=");
  return isCleared ? { draft, on: `not ${name}`, off: name } : bare(draft, name);
}

/** A control that does nothing yet is given a yes or no of its own, and a part that has no id is given one. */
function signalOf(draft: Draft, source: Thing): Signal | string {
  if (isControl(source)) {
    const [effect] = namesIn(source.fields.does);
    if (effect) return signalOfEffect(draft, effect);
    const name = freshName("switch", takenNames(draft));
    const does = is(source, "automatic") ? `${name} = true` : `cycle ${name}`;
    return bare(declare(setFields(draft, source, { does }), { [name]: false }), name);
  }
  const [named] = [...labelsOf(source), ...partsOf(source)];
  if (named)
    return canStandInCondition(named)
      ? bare(draft, named)
      : `A condition cannot name "${named}". Give it an id of one word.`;
  const id = freshName(source.piece, takenNames(draft));
  return bare(setFields(draft, source, { id }), id);
}

/** A door opens, a thing works, and a patch of terrain sinks away, while the source is on. Again, it undoes that. */
export function link(before: Draft, source: Thing, target: Thing, spot: Spot): Draft | string {
  const [signal, field] = [signalOf(before, source), conditionFieldOf(target) ?? ""];
  if (typeof signal === "string") return signal;
  const { draft, on, off } = signal;
  const floor = draft.floors[spot.floor - 1];
  const isTerrain = pieceNamed(target.piece)?.layer === "terrain";
  const changes = { [field]: withTermToggled(namesIn(target.fields[field])[0], isTerrain ? off : on) };
  if (!floor?.terrains.includes(target)) return setFields(draft, target, changes);
  return cover(draft, spot.floor, patchAt(floor, spot), { ...target, fields: withFields(target.fields, changes) });
}
