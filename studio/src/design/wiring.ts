/** What it means to tap one thing and then another. A new wire never takes the place of one that works. */
import type { Json } from "lintel";
import type { Draft, Thing } from "../core/draft";
import { minus } from "../core/geometry";
import { allParts, freshName, kindOf, namesIn, needsOf, partsOf } from "./names";
import { allThings, declares, is, setFields, thingsAt, type Spot } from "./things";

type Changes = Record<string, Json | undefined>;

/** It is a part, or would be if it had an id. */
export function canOpen(thing: Thing): boolean {
  return is(thing, "spent") || (declares(thing, "id") && !is(thing, "imported"));
}

export function canBeWired(thing: Thing): boolean {
  return canOpen(thing) || declares(thing, "needs") || is(thing, "drop", "stairs");
}

/** The field of a door that holds a list of parts, if it has one. */
export const listOf = ({ fields }: Thing) => ["needs_all", "needs_any"].find((name) => name in fields);

const inARow = "For both, put two doors in a row.";

const isTaken = (part: string) =>
  `It has a wire to "${part}", and room for no other. Wire those two again to part them.`;

/** A part that is wired already is unwired, and a second part makes a door need both. */
function doorChanges(door: Thing, opener: Thing, part: string, wired: string[]): Changes | string {
  const { fields } = door;
  const parts = wired.includes(part) ? wired.filter((each) => each !== part) : [...wired, part];
  const list = listOf(door);
  if ("spends" in fields) return `That door takes a small key. ${inARow}`;
  if ("opens_from" in fields) return `That door opens from one side. ${inARow}`;
  if (list) return { [list]: parts.length > 0 ? parts : undefined };
  if ("closes_after" in fields && !is(opener, "lever")) return "Only a lever can work a timed door.";
  if ("closes_after" in fields || "shut_by" in fields)
    return parts.length > 1 ? isTaken(wired.join()) : { ["shut_by" in fields ? "shut_by" : "opened_by"]: parts[0] };
  const single = is(opener, "lever") ? { opened_by: parts[0] } : { needs: parts[0] };
  return { needs: undefined, opened_by: undefined, ...(parts.length > 1 ? { needs_all: parts } : single) };
}

function smallKeyChanges(door: Thing, [kind]: string[]): Changes | string {
  const [spent] = namesIn(door.fields.spends);
  if (!is(door, "lock")) return "A small key fits only a door.";
  if (spent) return spent === kind ? { spends: undefined } : `That door takes a ${spent} key. ${inARow}`;
  const hasLock =
    needsOf(door).length > 0 || listOf(door) || "opens_from" in door.fields || "closes_after" in door.fields;
  return hasLock ? `That door has a lock already, so it cannot take a small key. ${inARow}` : { spends: kind };
}

function wirePart(draft: Draft, opener: Thing, lock: Thing): Draft | string {
  if (is(opener, "spent")) {
    const changes = smallKeyChanges(lock, kindOf(opener));
    return typeof changes === "string" ? changes : setFields(draft, lock, changes);
  }
  const parts = allParts(draft);
  const [named] = partsOf(opener);
  const part = named ?? freshName(opener.piece, parts);
  // A new locked door needs a letter that no key has yet. That is no wire.
  const wired = needsOf(lock).filter((each) => listOf(lock) ?? (parts.includes(each) || each.startsWith("flag:")));
  const [other] = wired.filter((each) => each !== part);
  const own = other ? isTaken(other) : { needs: wired.includes(part) ? undefined : part };
  const changes = is(lock, "lock") ? doorChanges(lock, opener, part, wired) : own;
  if (typeof changes === "string") return changes;
  return setFields(named ? draft : setFields(draft, opener, { id: part }), lock, changes);
}

function linkStairs(draft: Draft, first: Thing, second: Thing): Draft {
  if (first.fields.link !== undefined && first.fields.link === second.fields.link) return draft;
  const taken = allThings(draft).flatMap(({ thing }) => namesIn(thing.fields.link));
  const link = freshName("stairs", taken);
  return setFields(setFields(draft, first, { link }), second, { link });
}

/** A door or a goal is the lock whichever is tapped first; otherwise the second is. */
export function wire(draft: Draft, from: Spot, to: Spot): Draft | string {
  const [[first], [second]] = [thingsAt(draft, from), thingsAt(draft, to)];
  if (first && is(first, "drop")) {
    const { x, y } = minus(to, draft.floors[to.floor - 1]?.origin);
    return setFields(draft, first, { to: [to.floor, x, y] });
  }
  if (!first || !second) return draft;
  if (is(first, "stairs") && is(second, "stairs")) return linkStairs(draft, first, second);
  if (canOpen(first) && declares(second, "needs")) return wirePart(draft, first, second);
  if (canOpen(second) && declares(first, "needs")) return wirePart(draft, second, first);
  return "Those two cannot be wired together.";
}

/** Each part that a thing waits for, from where it lies to that thing. */
export function wiresOf(draft: Draft): [from: Spot, to: Spot][] {
  const things = allThings(draft);
  const sources = new Map(things.flatMap(({ thing, spot }) => partsOf(thing).map((part) => [part, spot] as const)));
  return things.flatMap(({ thing, spot }) =>
    needsOf(thing).flatMap((part) => {
      const source = sources.get(part);
      return source ? [[source, spot] as [Spot, Spot]] : [];
    }),
  );
}
