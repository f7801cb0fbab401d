/** A backup is a zip that holds `library.json`: every entry, with its save or its history. */
import { strToU8 } from "fflate";
import { downloadZip } from "../shell/files";
import { tell } from "../shell/messages";
import { counted } from "../ui/words";
import type { Whole } from "./database";
import { haveSameContent, randomId, type Entry, type Kind } from "./entry";
import { add, entries, readWhole, revise } from "./store";

const [kind, format] = ["lintel_library", 1];

type Check = (value: unknown) => boolean;

const isTable = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
const text: Check = (value) => typeof value === "string";
const number: Check = (value) => typeof value === "number" && Math.abs(value) < 8e15;
const optional = (check: Check) => (value: unknown) => value === undefined || check(value);
const listOf = (check: Check) => (value: unknown) => Array.isArray(value) && value.every(check);
const tableOf = (check: Check) => (value: unknown) => isTable(value) && Object.values(value).every(check);
const shape = (fields: Record<string, Check>) => (value: unknown) =>
  isTable(value) && Object.entries(fields).every(([name, check]) => check(value[name]));

const holding = shape({ card: text, count: number, text: optional(text) });
const contents: Record<Kind, Check> = {
  dungeon: shape({ text }),
  card: shape({ text }),
  deck: shape({ references: listOf(text), files: tableOf(text), settings: isTable }),
  collection: shape({ wins: listOf(shape({ games: listOf(text), holding: listOf(holding) })) }),
  game: shape({
    game: text,
    dungeon: text,
    sheet: text,
    checkpoint: text,
    commands: listOf(isTable),
    status: (value) => value === "playing" || value === "saved" || value === "won",
    playedMs: number,
    explored: listOf(listOf(number)),
  }),
};
const labels = { id: text, name: text, revision: text, changed: number, title: optional(text), origin: optional(text) };
const history = optional(listOf(shape({ time: number, start: number, end: number, before: text })));

const isWhole: Check = (value) =>
  Object.entries(contents).some(([name, content]) =>
    shape({
      entry: shape({ ...labels, kind: (each) => each === name, content }),
      save: name === "game" ? text : optional(text),
      history,
    })(value),
  );

export function isBackup(content: string): boolean {
  return content.startsWith("{") && new RegExp(`"kind"\\s*:\\s*"${kind}"`).test(content);
}

/** A backup is most needed when the store fails, so it holds all that can still be had, and says what it lacks. */
export async function backUp(): Promise<void> {
  const [items, lacks]: [Whole[], string[]] = [[], []];
  for (const entry of entries.value.values()) {
    const whole = await readWhole(entry.id).catch((): Whole => ({ entry }));
    if (entry.kind === "game" && whole.save === undefined) lacks.push(`The game “${entry.name}”`);
    else items.push(whole);
    if (entry.kind === "dungeon" && !whole.history) lacks.push(`The earlier versions of “${entry.name}”`);
  }
  const file = strToU8(JSON.stringify({ kind, format, items }));
  downloadZip(`lintel-library-${new Date().toISOString().slice(0, 10)}`, { "library.json": file });
  if (lacks.length > 0) tell("The backup lacks what the browser could not read.", lacks);
}

function itemsIn(content: string): Whole[] {
  const damaged = new Error("The backup is damaged or cut short, so nothing was restored.");
  let backup;
  try {
    backup = JSON.parse(content) as { format?: unknown; items?: unknown };
  } catch {
    throw damaged;
  }
  if (Number(backup.format) > format) throw new Error("A newer version of Lintel made this backup.");
  if (!listOf(isWhole)(backup.items)) throw damaged;
  return backup.items as Whole[];
}

/** False if the library had it already. */
function restoreOne({ entry, save, history }: Whole, had: Entry[]): boolean {
  const present = entries.value.get(entry.id);
  if (!present) return Boolean(add(entry, { save, history }));
  if (haveSameContent(present, entry))
    return Boolean(present.isDeleted && !entry.isDeleted && revise(present, { isDeleted: undefined }));
  if (had.some((each) => each.kind === entry.kind && haveSameContent(each, entry))) return false;
  return Boolean(add({ ...entry, id: randomId(), name: `${entry.name} (from a backup)` }, { save, history }));
}

/** It only adds. An entry that has changed since the backup is kept, beside the one from the backup. */
export function restore(content: string): void {
  const items = itemsIn(content);
  const had = [...entries.value.values()];
  const restored = items.filter((item) => restoreOne(item, had)).length;
  const rest = restored < items.length ? ` The library already had ${items.length - restored}.` : "";
  tell(`Restored ${counted(restored, "item")}.${rest}`);
}
