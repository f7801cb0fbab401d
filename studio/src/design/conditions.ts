/** Where a draft holds conditions, effects and costs, and its `[state]`, which they speak of. */
import type { Json } from "lintel";
import { isTable, type Draft, type Fields, type Thing } from "../core/draft";
import { pieceNamed } from "../core/knowledge";
import { canStandInCondition, namesUsedIn, renamedIn, type Renaming } from "../core/language";
import { changeEvery, changeWithin, withFields } from "./things";

export function stateOf({ header }: Draft): Fields {
  return isTable(header.state) ? header.state : {};
}

export function withState(draft: Draft, state: Fields): Draft {
  return { ...draft, header: withFields(draft.header, { state: Object.keys(state).length > 0 ? state : undefined }) };
}

/** Declares those of the variables that are not declared yet. */
export function declare(draft: Draft, variables: Fields = {}): Draft {
  const missing = Object.entries(variables).filter(([name]) => !(name in stateOf(draft)));
  return missing.length > 0 ? withState(draft, { ...stateOf(draft), ...Object.fromEntries(missing) }) : draft;
}

const typeOf = (thing: Thing, name: string) => pieceNamed(thing.piece)?.fields.find((each) => each.name === name)?.type;

/** The names that a thing's conditions and costs depend on. */
export function readsOf(thing: Thing): string[] {
  return Object.entries(thing.fields).flatMap(([name, value]) => {
    const type = typeOf(thing, name);
    if (type === "condition") return namesUsedIn(value);
    if (!isTable(value)) return [];
    return type === "range" ? namesUsedIn(value.with) : type === "cost" ? Object.keys(value) : [];
  });
}

function renamedInField(value: Json, type: ReturnType<typeof typeOf>, renaming: Renaming): Json {
  const { from, to, valueFor } = renaming;
  if (type === "condition" || type === "effects") {
    if (Array.isArray(value)) return value.map((each) => renamedInField(each, type, renaming));
    return typeof value === "string" ? renamedIn(value, renaming) : value;
  }
  if (!isTable(value)) return value;
  if (type === "range" && value.with) return { ...value, with: renamedInField(value.with, "condition", renaming) };
  if ((type !== "cost" && type !== "widths") || valueFor !== undefined) return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name === from ? to : name, each]));
}

/** Renames it in every condition, effect, cost and leap. Refuses a name that could not stand where the old one does. */
export function renameInConditions(draft: Draft, renaming: Renaming): Draft | string {
  const uses: Json[] = [];
  const rename = (value: Json, type: ReturnType<typeof typeOf>) => {
    const renamed = renamedInField(value, type, renaming);
    if (type !== "widths" && JSON.stringify(renamed) !== JSON.stringify(value)) uses.push(value);
    return renamed;
  };
  const inThing = (thing: Thing): Thing => {
    const entries = Object.entries(thing.fields).map(([name, value]) => [name, rename(value, typeOf(thing, name))]);
    return { ...thing, fields: Object.fromEntries(entries) as Fields };
  };
  const renamed = changeEvery(draft, (thing) => changeWithin(thing, inThing));
  const floors = renamed.floors.map((floor) => ({
    ...floor,
    rooms: floor.rooms.map((room) =>
      room.seals_until ? { ...room, seals_until: rename(room.seals_until, "condition") } : room,
    ),
  }));
  if (uses.length > 0 && !canStandInCondition(renaming.to))
    return `A condition or an effect names it, and "${renaming.to}" cannot stand there. Use one word, such as red_door.`;
  return { ...renamed, floors };
}

/** Each simple thing that can be said of the state, or done to it, to choose from while typing. */
export function phrasesFor(draft: Draft, type: "condition" | "effects" | "cost"): string[] {
  return Object.entries(stateOf(draft)).flatMap(([name, declared]) => {
    if (isTable(declared))
      return { condition: [`${name} >= 1`], effects: [`${name} += 1`, `${name} -= 1`], cost: [`${name} = 1`] }[type];
    const values = Array.isArray(declared) ? declared.filter((each) => typeof each === "string") : undefined;
    const condition = values?.map((value) => `${name} == ${value}`) ?? [name, `not ${name}`];
    const effects = [`cycle ${name}`, ...(values ?? ["true", "false"]).map((value) => `${name} = ${value}`)];
    return { condition, effects, cost: [] }[type];
  });
}
