/** The names that tie things together, and what follows when one of them changes. */
import type { Json } from "lintel";
import type { Field } from "../core/catalog";
import type { Draft, Thing } from "../core/draft";
import { pieceNamed } from "../core/knowledge";
import { renameInConditions, stateOf } from "./conditions";
import { allThings, changeEvery, changeWithin, declares, heldBy, is, isPassage, setFields, withFields } from "./things";

/** The powers that built-in pieces ask for by name. */
export const builtInPowers = ["swim", "flight", "shovel", "heat_immunity", "cold_resistance", "apnea"];

export function namesIn(value: Json | undefined): string[] {
  return [value].flat().filter((each) => typeof each === "string");
}

function fieldsOfType(thing: Thing, ...types: Field["type"][]): string[] {
  return (pieceNamed(thing.piece)?.fields ?? []).filter(({ type }) => types.includes(type)).map(({ name }) => name);
}

/** The thing, and then each within it. */
function withCarried(thing: Thing): Thing[] {
  return [thing, ...heldBy(thing).flatMap(withCarried)];
}

/** Those on floors, in areas and in other things, and the definitions. */
export function everyThing({ floors, definitions }: Draft): Thing[] {
  return [...floors.flatMap(({ things }) => things), ...definitions].flatMap(withCarried);
}

const idsOf = (thing: Thing) => fieldsOfType(thing, "id").flatMap((name) => namesIn(thing.fields[name]));

/** Its ids that are no parts, as a door's is. */
const plainIdsOf = (thing: Thing) => fieldsOfType(thing, "label").flatMap((name) => namesIn(thing.fields[name]));

/** Those of them that conditions can name. Only a pressure plate has one, and it must. */
export const labelsOf = (thing: Thing) =>
  pieceNamed(thing.piece)?.fields.some(({ type, required }) => type === "label" && required) ? plainIdsOf(thing) : [];

/** Whether its id is a part, or would be if it had one. */
export const canBePart = (thing: Thing) => fieldsOfType(thing, "id").length > 0;

/** All that an `[[expect]]` can name with its `reach`. */
export function destinations(draft: Draft): string[] {
  const rooms = draft.floors.flatMap(({ rooms }) => rooms.flatMap(({ id }) => namesIn(id)));
  const others = everyThing(draft).flatMap((thing) =>
    is(thing, "area") ? namesIn(thing.fields.id) : isPassage(thing) ? [] : [...idsOf(thing), ...plainIdsOf(thing)],
  );
  return [...new Set(["goal", ...rooms, ...others])];
}

/** The parts that a thing is, or carries. */
export function partsOf(thing: Thing): string[] {
  return withCarried(thing).flatMap(idsOf);
}

export function allParts(draft: Draft): string[] {
  return [...new Set([...everyThing(draft).flatMap(idsOf), ...namesIn(draft.header.starts_with)])];
}

/** Things and variables share one set of names. */
export function takenNames(draft: Draft): string[] {
  return [...allParts(draft), ...everyThing(draft).flatMap(plainIdsOf), ...Object.keys(stateOf(draft))];
}

/** The parts that a thing waits for. */
export function needsOf(thing: Thing): string[] {
  return fieldsOfType(thing, "part", "parts").flatMap((name) => namesIn(thing.fields[name]));
}

/** The kind of door that a small key opens. */
export function kindOf(thing: Thing): string[] {
  return namesIn(thing.fields.kind ?? pieceNamed(thing.piece)?.fields.find(({ name }) => name === "kind")?.default);
}

/** A name such as "lever_2". */
export function freshName(stem: string, taken: string[]): string {
  for (let number = 1; ; number++) if (!taken.includes(`${stem}_${number}`)) return `${stem}_${number}`;
}

export function freshLetter(taken: string[]): string {
  return Array.from("abcdefghijklmnopqrstuvwxyz").find((each) => !taken.includes(each)) ?? freshName("key", taken);
}

interface Namespace {
  /** The names that a thing gives. */
  given: (thing: Thing) => string[];
  /** The fields of a thing that use such names. */
  users: (thing: Thing) => string[];
  /** No two things may give the same one. */
  isUnique?: boolean;
  /** A name means nothing outside its room. */
  isLocal?: boolean;
  /** Conditions may name them too. */
  isInConditions?: boolean;
}

const isTableEntry = (thing: Thing) =>
  pieceNamed(thing.piece)?.layer === "dungeon" &&
  !declares(thing, "palette") &&
  !is(thing, "area") &&
  !isPassage(thing);

const namespaces: Namespace[] = [
  {
    given: (thing) => [...idsOf(thing), ...plainIdsOf(thing)],
    users: (thing) => [...fieldsOfType(thing, "part", "parts"), "crossed_with", "reach"],
    isUnique: true,
    isInConditions: true,
  },
  {
    given: ({ fields }) => namesIn(fields.grants ?? fields.power).filter((name) => !builtInPowers.includes(name)),
    users: () => ["crossed_with"],
    isInConditions: true,
  },
  {
    given: (thing) => (is(thing, "area") ? namesIn(thing.fields.id) : []),
    users: (thing) => (isPassage(thing) ? ["from", "to"] : ["reach"]),
    isUnique: true,
  },
  { given: (thing) => (is(thing, "spent") ? kindOf(thing) : []), users: () => ["spends"] },
  {
    given: (thing) => (isTableEntry(thing) && !is(thing, "imported") ? namesIn(thing.fields.id) : []),
    users: (thing) => (is(thing, "creature") ? ["kind"] : ["items", "drops"]),
  },
  { given: ({ fields }) => namesIn(fields.label), users: () => ["flips"], isLocal: true },
];

function renamed(thing: Thing, fields: string[], from: string, to: string): Thing {
  const swap = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(swap);
    // A monster's drop is a table.
    if (value && typeof value === "object") return value.item === from ? { ...value, item: to } : value;
    return value === from ? to : value;
  };
  const changes = Object.entries(thing.fields)
    .filter(([name]) => fields.includes(name))
    .map(([name, value]) => [name, swap(value)] as const);
  return changes.length > 0 ? { ...thing, fields: withFields(thing.fields, Object.fromEntries(changes)) } : thing;
}

const countOf = (name: string, names: string[]) => names.filter((each) => each === name).length;

/**
 * Sets a field. If that changes a name which only this thing gives, all that used the name goes on using it.
 * `roommates` are the things of its room.
 */
export function setField(
  draft: Draft,
  thing: Thing,
  name: string,
  value: Json | undefined,
  roommates: Thing[],
): Draft | string {
  const changes = { [name]: value };
  const changed = { ...thing, fields: withFields(thing.fields, changes) };
  const everything = [...allThings(draft).map((each) => each.thing), ...draft.definitions];
  const renames: ((each: Thing) => Thing)[] = [];
  const inConditions: { from: string; to: string }[] = [];
  for (const { given, users, isUnique, isLocal, isInConditions } of namespaces) {
    const [olds, news] = [withCarried(thing).flatMap(given), withCarried(changed).flatMap(given)];
    const [gone, added] = [olds.filter((each) => !news.includes(each)), news.filter((each) => !olds.includes(each))];
    const others = (isLocal ? roommates : everything).filter((each) => each !== thing).flatMap(withCarried);
    const taken = [...others.flatMap(given), ...(isInConditions ? Object.keys(stateOf(draft)) : [])];
    const twin = olds.find((each) => countOf(each, news) > countOf(each, olds));
    if (twin && isUnique) return `Something else is called "${twin}" already.`;
    const clash = added.find((each) => taken.includes(each));
    if (clash && isUnique) return `Something else is called "${clash}" already.`;
    const [[from], [to]] = [gone, added];
    if (!from || !to || gone.length + added.length > 2 || clash || taken.includes(from)) continue;
    renames.push((each) => (isLocal && !roommates.includes(each) ? each : renamed(each, users(each), from, to)));
    if (isInConditions) inConditions.push({ from, to });
    // A tool called "shovel" digs by its name alone.
    if (isUnique && builtInPowers.includes(from) && declares(thing, "grants"))
      changes.grants = thing.fields.grants ?? from;
  }
  const renameAll = (each: Thing) => renames.reduce((so, rename) => rename(so), each);
  // `changeWithin` makes a copy, which would not be found among the roommates.
  const renameOne = (each: Thing) => (heldBy(each).length > 0 ? changeWithin(each, renameAll) : renameAll(each));
  return inConditions.reduce<Draft | string>(
    (so, renaming) => (typeof so === "string" ? so : renameInConditions(so, renaming)),
    changeEvery(setFields(draft, thing, changes), renameOne),
  );
}
