/** The names that tie things together, and what follows when one of them changes. */
import type { Json } from "lintel";
import type { Field } from "../core/catalog";
import type { Draft, Thing } from "../core/draft";
import { known, pieceNamed } from "../core/knowledge";
import { allThings, changeEvery, declares, is, setFields, withFields } from "./things";

/** The powers that built-in pieces ask for by name. */
export const builtInPowers = ["swim", "flight", "shovel", "heat_immunity", "cold_resistance", "apnea"];

export function namesIn(value: Json | undefined): string[] {
  return [value].flat().filter((each) => typeof each === "string");
}

function fieldsOfType(thing: Thing, ...types: Field["type"][]): string[] {
  return (pieceNamed(thing.piece)?.fields ?? []).filter(({ type }) => types.includes(type)).map(({ name }) => name);
}

/** The thing, and then each that it carries. A name alone stands for a key. */
function withCarried(thing: Thing): Thing[] {
  const key = known.catalog.pieces.find(({ traits }) => traits.includes("key"))?.name ?? "";
  const carried = fieldsOfType(thing, "item")
    .flatMap((name) => thing.fields[name] ?? [])
    .map((item) => (item && typeof item === "object" && !Array.isArray(item) ? item : { piece: key, id: item }));
  return [thing, ...carried.map((fields) => ({ ...thing, piece: namesIn(fields.piece)[0] ?? "", fields }))];
}

const idsOf = (thing: Thing) => fieldsOfType(thing, "id").flatMap((name) => namesIn(thing.fields[name]));

/** The parts that a thing is, or carries. */
export function partsOf(thing: Thing): string[] {
  return withCarried(thing).flatMap(idsOf);
}

export function allParts(draft: Draft): string[] {
  return [
    ...new Set([...allThings(draft).flatMap(({ thing }) => partsOf(thing)), ...namesIn(draft.header.starts_with)]),
  ];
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
}

const isTableEntry = (thing: Thing) => pieceNamed(thing.piece)?.layer === "dungeon" && !declares(thing, "palette");

const namespaces: Namespace[] = [
  { given: idsOf, users: (thing) => [...fieldsOfType(thing, "part", "parts"), "crossed_with"], isUnique: true },
  {
    given: ({ fields }) => namesIn(fields.grants ?? fields.power).filter((name) => !builtInPowers.includes(name)),
    users: () => ["crossed_with"],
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
  for (const { given, users, isUnique, isLocal } of namespaces) {
    const [olds, news] = [withCarried(thing).flatMap(given), withCarried(changed).flatMap(given)];
    const [gone, added] = [olds.filter((each) => !news.includes(each)), news.filter((each) => !olds.includes(each))];
    const others = (isLocal ? roommates : everything).filter((each) => each !== thing).flatMap(withCarried);
    const taken = others.flatMap(given);
    const clash = added.find((each) => taken.includes(each));
    if (clash && isUnique) return `Something else is called "${clash}" already.`;
    const [[from], [to]] = [gone, added];
    if (!from || !to || gone.length + added.length > 2 || clash || taken.includes(from)) continue;
    renames.push((each) => (isLocal && !roommates.includes(each) ? each : renamed(each, users(each), from, to)));
    // A tool called "shovel" digs by its name alone.
    if (isUnique && builtInPowers.includes(from) && declares(thing, "grants"))
      changes.grants = thing.fields.grants ?? from;
  }
  return changeEvery(setFields(draft, thing, changes), (each) => renames.reduce((so, rename) => rename(so), each));
}
