/** The library in IndexedDB. Every write compares revisions in its own transaction, so none overwrites unseen work. */
import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from "idb";
import { haveSameContent, reconcile, type Entry } from "./entry";
import { patchBetween, type Patch } from "./versions";

interface Schema extends DBSchema {
  entries: { key: string; value: Entry };
  /** Each dungeon's history, oldest first. */
  patches: { key: number; value: Patch & { dungeon: string }; indexes: { dungeon: string } };
  /** Each game's save, by the id of its entry. */
  saves: { key: string; value: string };
  /** The ids of what was deleted for good, so that the migration does not bring it back. */
  erased: { key: string; value: true };
}

/** An entry, with the parts that are too large to keep in memory. */
export interface Whole {
  entry: Entry;
  save?: string;
  history?: Patch[];
}

export interface Write extends Whole {
  /** The revision that it was made from. */
  base?: Entry;
  /** A later one, which was being written when the page was reloaded, and so may or may not be stored. */
  sent?: Entry;
}

const stores = ["entries", "patches", "saves", "erased"] as const;

type Writing = IDBPTransaction<Schema, typeof stores, "readwrite">;

let connection: IDBPDatabase<Schema> | undefined;

function disconnect() {
  connection?.close();
  connection = undefined;
}

async function connect(): Promise<IDBPDatabase<Schema>> {
  return (connection ??= await openDB<Schema>("lintel-library", 1, {
    upgrade(database) {
      database.createObjectStore("entries", { keyPath: "id" });
      database.createObjectStore("patches", { autoIncrement: true }).createIndex("dungeon", "dungeon");
      database.createObjectStore("saves");
      database.createObjectStore("erased");
    },
    blocking: disconnect,
    terminated: disconnect,
  }));
}

/** All of the work is stored, or none of it. */
async function transact<Result>(work: (transaction: Writing) => Promise<Result>): Promise<Result> {
  const transaction = (await connect()).transaction(stores, "readwrite");
  const working = work(transaction).catch((error: unknown) => {
    // An error that is thrown before a request is made does not end the transaction.
    if (!transaction.error) transaction.abort();
    throw error;
  });
  const [result, ending] = await Promise.allSettled([working, transaction.done]);
  if (result.status === "rejected") throw transaction.error ?? result.reason;
  if (ending.status === "rejected") throw ending.reason;
  return result.value;
}

export async function readEntries(ids?: string[]): Promise<Entry[]> {
  const { store } = (await connect()).transaction("entries");
  if (!ids) return store.getAll();
  return (await Promise.all(ids.map((id) => store.get(id)))).filter((entry) => entry !== undefined);
}

export async function readWhole(id: string): Promise<Whole | undefined> {
  const transaction = (await connect()).transaction(stores);
  const [entry, save, patches] = await Promise.all([
    transaction.objectStore("entries").get(id),
    transaction.objectStore("saves").get(id),
    transaction.objectStore("patches").index("dungeon").getAll(id),
  ]);
  const history = patches.map(({ time, start, end, before }) => ({ time, start, end, before }));
  return entry && { entry, save, history };
}

export async function readErased(): Promise<string[]> {
  return (await connect()).getAllKeys("erased");
}

/** The patch from `later` back to `earlier`, if they are two texts of a dungeon. */
export function patchesBetween(earlier: Entry | undefined, later: Entry): Patch[] {
  if (earlier?.kind !== "dungeon" || later.kind !== "dungeon" || haveSameContent(earlier, later)) return [];
  return [patchBetween(earlier.content.text, later.content.text, earlier.changed)];
}

async function writeOne(transaction: Writing, { entry: mine, base, sent, save, history = [] }: Write) {
  const theirs = await transaction.objectStore("entries").get(mine.id);
  const entry = theirs ? reconcile(theirs.revision === sent?.revision ? sent : base, mine, theirs) : mine;
  const replaced = entry.id === theirs?.id ? theirs : undefined;
  if (
    entry.kind === "game" &&
    (replaced?.kind !== "game" || replaced.content.checkpoint !== entry.content.checkpoint)
  ) {
    // Only its name has changed here, and another tab has deleted it for good.
    if (save === undefined) return undefined;
    await transaction.objectStore("saves").put(save, entry.id);
  }
  const patches = [...(replaced ? [] : history), ...patchesBetween(replaced ?? base, entry)];
  await Promise.all(patches.map((patch) => transaction.objectStore("patches").add({ ...patch, dungeon: entry.id })));
  await transaction.objectStore("entries").put(entry);
  return entry;
}

/** Gives what was stored for each. After a conflict that has another id. */
export function writeAll(writes: Write[]): Promise<(Entry | undefined)[]> {
  return transact(async (transaction) => {
    const written = [];
    for (const write of writes) written.push(await writeOne(transaction, write));
    return written;
  });
}

/** Spares an entry that another tab has edited meanwhile. */
export function erase(entries: Entry[]): Promise<void> {
  return transact(async (transaction) => {
    const patches = transaction.objectStore("patches");
    for (const entry of entries) {
      const stored = await transaction.objectStore("entries").get(entry.id);
      if (stored && !stored.isDeleted && !haveSameContent(stored, entry)) continue;
      await Promise.all((await patches.index("dungeon").getAllKeys(entry.id)).map((key) => patches.delete(key)));
      await transaction.objectStore("saves").delete(entry.id);
      await transaction.objectStore("entries").delete(entry.id);
      await transaction.objectStore("erased").put(true, entry.id);
    }
  });
}
