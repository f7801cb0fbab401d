/** What it means to tap one thing and then another. */
import type { Json } from "lintel";
import type { Draft, Thing } from "../core/draft";
import { minus } from "../core/geometry";
import { pieceNamed } from "../core/knowledge";
import { allParts, allThings, freshId, namesIn, needsOf, partsOf, setFields, thingsAt, type Spot } from "./things";

type Changes = Record<string, Json | undefined>;

const declares = (thing: Thing, name: string) =>
  pieceNamed(thing.piece)?.fields.some((field) => field.name === name) ?? false;
const isStairs = ({ piece }: Thing) => piece.startsWith("stairs_");

/** It is a part, or would be if it had an id. */
export function canOpen(thing: Thing): boolean {
  return thing.piece === "small_key" || declares(thing, "id");
}

export function canBeWired(thing: Thing): boolean {
  return canOpen(thing) || declares(thing, "needs") || thing.piece === "chute" || isStairs(thing);
}

const noCondition: Changes = Object.fromEntries(
  ["needs", "needs_any", "needs_all", "spends", "opened_by", "opens_from", "shut_by", "closes_after"].map((name) => [
    name,
    undefined,
  ]),
);

/** A part that is wired already is unwired, and a second part makes a door need both. */
function doorChanges(door: Thing, part: string, isLever: boolean): Changes {
  const list = ["needs_all", "needs_any"].find((name) => name in door.fields);
  const wired = needsOf(door);
  const parts = wired.includes(part) ? wired.filter((each) => each !== part) : [...wired, part];
  if ("closes_after" in door.fields) return { opened_by: parts.includes(part) ? part : undefined };
  if (parts.length === 0) return noCondition;
  if (list) return { [list]: parts };
  if ("shut_by" in door.fields) return { shut_by: part };
  return {
    ...noCondition,
    ...(parts.length > 1 ? { needs_all: parts } : isLever ? { opened_by: part } : { needs: part }),
  };
}

function wirePart(draft: Draft, opener: Thing, lock: Thing): Draft | undefined {
  if (!canOpen(opener) || !declares(lock, "needs")) return undefined;
  if (opener.piece === "small_key") {
    return lock.piece === "door"
      ? setFields(draft, lock, { ...noCondition, spends: opener.fields.kind ?? "small" })
      : undefined;
  }
  const [named] = partsOf(opener);
  const part = named ?? freshId(opener.piece, allParts(draft));
  const changes =
    lock.piece === "door"
      ? doorChanges(lock, part, opener.piece === "lever")
      : { needs: lock.fields.needs === part ? undefined : part };
  return setFields(named ? draft : setFields(draft, opener, { id: part }), lock, changes);
}

/** Nothing, if the two cannot be wired. A door or a goal is the lock whichever is tapped first; otherwise the second is. */
export function wire(draft: Draft, from: Spot, to: Spot): Draft | undefined {
  const [[first], [second]] = [thingsAt(draft, from), thingsAt(draft, to)];
  if (first?.piece === "chute") {
    const { x, y } = minus(to, draft.floors[to.floor - 1]?.origin);
    return setFields(draft, first, { to: [to.floor, x, y] });
  }
  if (!first || !second) return undefined;
  if (isStairs(first) && isStairs(second)) {
    const link = freshId(
      "stairs",
      allThings(draft).flatMap(({ thing }) => namesIn(thing.fields.link)),
    );
    return setFields(setFields(draft, first, { link }), second, { link });
  }
  return wirePart(draft, first, second) ?? wirePart(draft, second, first);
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
