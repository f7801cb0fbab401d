/** What it means to tap one thing and then another. A new wire never takes the place of one that works. */
import type { Json } from "lintel";
import type { Draft, Thing } from "../core/draft";
import { indexOf, minus, plus, sameSquare, type Place } from "../core/geometry";
import { pieceNamed } from "../core/knowledge";
import { namesUsedIn } from "../core/language";
import { readsOf } from "./conditions";
import { patchAt, placesIn, terrainOn, valueOfPlaces } from "./floors";
import { conditionFieldOf, isLinkage, link } from "./linkage";
import { allParts, canBePart, freshName, kindOf, labelsOf, namesIn, needsOf, partsOf, takenNames } from "./names";
import { allThings, declares, is, setFields, thingsAt, type Spot } from "./things";

type Changes = Record<string, Json | undefined>;

/** It is a part, or would be if it had an id, or it works things through conditions. */
export function canOpen(thing: Thing): boolean {
  return (canBePart(thing) || isLinkage(thing)) && !is(thing, "imported");
}

export function canBeWired(thing: Thing): boolean {
  return canOpen(thing) || declares(thing, "needs") || is(thing, "drop", "stairs") || !!conditionFieldOf(thing);
}

/** The thing there, or else the terrain. */
export function wirableAt(draft: Draft, spot: Spot): Thing | undefined {
  const floor = draft.floors[spot.floor - 1];
  return thingsAt(draft, spot)[0] ?? (floor && terrainOn(floor, spot));
}

const hasLock = (door: Thing) =>
  needsOf(door).length > 0 ||
  ["needs_all", "needs_any", "spends", "opens_from", "closes_after", "open_while", "costs"].some(
    (name) => name in door.fields,
  );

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
  if ("costs" in fields) return `That door is paid for. ${inARow}`;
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
  return hasLock(door) ? `That door has a lock already, so it cannot take a small key. ${inARow}` : { spends: kind };
}

function wirePart(draft: Draft, opener: Thing, lock: Thing): Draft | string {
  if (is(opener, "spent")) {
    const changes = smallKeyChanges(lock, kindOf(opener));
    return typeof changes === "string" ? changes : setFields(draft, lock, changes);
  }
  const parts = allParts(draft);
  const [named] = partsOf(opener);
  const part = named ?? freshName(opener.piece, takenNames(draft));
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

/** A chute has one end. A teleporter gains a landing, or loses one that it has. */
function wireLanding(draft: Draft, drop: Thing, to: Spot): Draft {
  const place: Place = { floor: to.floor, ...minus(to, draft.floors[to.floor - 1]?.origin) };
  const takesMany = pieceNamed(drop.piece)?.fields.some(({ type }) => type === "places");
  const olds = takesMany ? placesIn(drop.fields.to) : [];
  const others = olds.filter((each) => each.floor !== place.floor || !sameSquare(each, place));
  return setFields(draft, drop, { to: valueOfPlaces(others.length < olds.length ? others : [...olds, place]) });
}

/** Nothing if the one cannot work the other. A part goes in a condition only where it has no field of its own. */
function wireOneWay(draft: Draft, source: Thing, target: Thing, spot: Spot): Draft | string | undefined {
  if (!canOpen(source)) return undefined;
  const followsState = "open_while" in target.fields;
  if (is(source, "spent") || (!isLinkage(source) && !followsState && declares(target, "needs")))
    return declares(target, "needs") ? wirePart(draft, source, target) : undefined;
  if (!conditionFieldOf(target)) return undefined;
  if (is(target, "lock") && hasLock(target) && !followsState) return `That door has a lock already. ${inARow}`;
  return link(draft, source, target, spot);
}

/** A door, a goal or a terrain is what is worked, whichever is tapped first; otherwise the second is. */
export function wire(draft: Draft, from: Spot, to: Spot): Draft | string {
  const [first, second] = [wirableAt(draft, from), wirableAt(draft, to)];
  if (first && is(first, "drop")) return wireLanding(draft, first, to);
  if (!first || !second) return draft;
  if (is(first, "stairs") && is(second, "stairs")) return linkStairs(draft, first, second);
  return (
    wireOneWay(draft, first, second, to) ??
    wireOneWay(draft, second, first, from) ??
    "Those two cannot be wired together."
  );
}

/** The first square of each patch of terrain that follows a condition. */
function shiftingPatches(draft: Draft): { thing: Thing; spot: Spot }[] {
  return draft.floors.flatMap((floor, number) => {
    const shifts = floor.terrains.map((terrain) => readsOf(terrain).length > 0);
    const seen = new Set<number>();
    return floor.terrain.flatMap((each, index) => {
      const thing = floor.terrains[each - 1];
      if (!thing || !shifts[each - 1] || seen.has(index)) return [];
      const square = plus({ x: index % floor.width, y: Math.floor(index / floor.width) }, floor.origin);
      for (const member of patchAt(floor, square)) seen.add(indexOf(floor, minus(member, floor.origin)));
      return { thing, spot: { floor: number + 1, ...square } };
    });
  });
}

type Wire = [from: Spot, to: Spot];

/** From each part, plate or control to all that depends on it, and from each chute or teleporter to where it leads. */
export function wiresOf(draft: Draft): Wire[] {
  const things = allThings(draft);
  const sources = new Map<string, Spot[]>();
  for (const { thing, spot } of things) {
    for (const name of new Set([...partsOf(thing), ...labelsOf(thing), ...namesUsedIn(thing.fields.does)]))
      sources.set(name, [...(sources.get(name) ?? []), spot]);
  }
  return [...things, ...shiftingPatches(draft)].flatMap(({ thing, spot }) => [
    ...[...needsOf(thing), ...readsOf(thing)]
      .flatMap((name) => sources.get(name) ?? [])
      .map((from): Wire => [from, spot]),
    ...placesIn(is(thing, "drop") ? thing.fields.to : undefined).map((end): Wire => [
      spot,
      { ...end, ...plus(end, draft.floors[end.floor - 1]?.origin) },
    ]),
  ]);
}
