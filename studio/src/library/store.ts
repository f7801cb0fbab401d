/**
 * The library as this tab sees it: what is stored, under the changes that are still on their way there. A change takes
 * effect at once, and stays in the outbox until a write of it succeeds.
 */
import { batch, computed, signal } from "@preact/signals";
import { reasonOf, tell } from "../shell/messages";
import { recall, remember } from "../shell/remembered";
import * as database from "./database";
import type { Whole, Write } from "./database";
import { haveSameContent, randomId, reconcile, type Entry, type Kind } from "./entry";

/** In milliseconds, after a failure. */
const retryDelay = 2000;

const reasons: Record<string, string | undefined> = {
  QuotaExceededError: "The browser has no room left. Free some disk space, or empty Deleted in the library.",
  VersionError: "A newer version of Lintel has stored the library here. Use that version.",
  SecurityError: "The browser does not let this page store anything.",
};

const stored = signal<ReadonlyMap<string, Entry>>(new Map());
const outbox = signal<ReadonlyMap<string, Write>>(new Map());
const otherTabs = new BroadcastChannel("lintel-library");
/** The new id of each revision that lost its own in a conflict. */
const moved = new Map<string, string>();
let sending: Write[] = [];
let turn: Promise<unknown> = Promise.resolve();
let retry: ReturnType<typeof setTimeout> | undefined;
let hasAskedToPersist = false;

/** By id. Those that are deleted are here too. */
export const entries = computed<ReadonlyMap<string, Entry>>(
  () => new Map([...stored.value, ...[...outbox.value].map(([id, { entry }]) => [id, entry] as const)]),
);
export const unstored = computed(() => [...outbox.value.values()].map(({ entry }) => entry));
/** Why the store cannot be read or written, for as long as it cannot. */
export const storageFault = signal<string | undefined>(undefined);

/** All of a kind that are not deleted, the latest first. */
export function listed<Of extends Kind>(kind: Of): Entry<Of>[] {
  const all = [...entries.value.values()].filter((entry) => entry.kind === kind && !entry.isDeleted);
  return all.sort((left, right) => right.changed - left.changed) as Entry<Of>[];
}

/** The newest revision of an entry, if the library holds it. */
export function latestOf<Held extends Entry>(entry: Held): Held | undefined {
  return entries.value.get(moved.get(entry.revision) ?? entry.id) as Held | undefined;
}

/** One use of the database at a time, so that an old reading never hides a new write. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = turn.then(work);
  turn = result.catch(() => undefined);
  return result;
}

async function read(ids?: string[]) {
  const found = await database.readEntries(ids);
  const before = stored.peek();
  const after = new Map(ids ? before : []);
  for (const id of ids ?? []) after.delete(id);
  for (const entry of found) {
    const known = before.get(entry.id);
    after.set(entry.id, known?.revision === entry.revision ? known : entry);
  }
  stored.value = after;
}

function tellOfConflict({ name }: Entry) {
  tell("Another tab changed this at the same time, so the library has both.", [`This tab's is called “${name}”.`]);
}

/** Takes a write out of the outbox, and leaves there whatever has been changed since it was sent. */
function acknowledge(write: Write, result: Entry | undefined) {
  const { id } = write.entry;
  const waiting = new Map(outbox.peek());
  const later = waiting.get(id) ?? write;
  waiting.delete(id);
  if (result) {
    const isMoved = result.id !== id;
    if (isMoved) {
      moved.set(write.entry.revision, result.id).set(later.entry.revision, result.id);
      tellOfConflict(result);
    }
    const entry = isMoved ? { ...later.entry, id: result.id, name: result.name } : later.entry;
    if (later !== write) waiting.set(result.id, { entry, base: isMoved ? result : write.entry, save: later.save });
    stored.value = new Map(stored.peek()).set(result.id, result);
  }
  outbox.value = waiting;
}

async function flush() {
  const writes = (sending = [...outbox.peek().values()]);
  if (writes.length === 0) return;
  const results = await database.writeAll(writes).finally(() => (sending = []));
  batch(() => writes.forEach((write, index) => acknowledge(write, results[index])));
  const contested = writes.map(({ entry }) => entry.id).filter((id, index) => results[index]?.id !== id);
  otherTabs.postMessage(results.flatMap((entry) => entry?.id ?? []));
  if (contested.length > 0) await read(contested);
}

/** Reads some entries again, or all of them, and writes the outbox. It goes on trying until that succeeds. */
export function synchronize(stale: string[] | "all" = []): Promise<void> {
  return inTurn(async () => {
    clearTimeout(retry);
    try {
      if (stale === "all" || storageFault.peek()) await read();
      else if (stale.length > 0) await read(stale);
      await flush();
      storageFault.value = undefined;
    } catch (error) {
      storageFault.value = (error instanceof Error ? reasons[error.name] : undefined) ?? reasonOf(error);
      retry = setTimeout(() => void synchronize(), retryDelay);
    }
  });
}

function post(write: Write) {
  outbox.value = new Map(outbox.peek()).set(write.entry.id, write);
  void synchronize();
}

export function add<Added extends Entry>(entry: Added, parts: Omit<Whole, "entry"> = {}): Added {
  post({ ...parts, entry });
  return entry;
}

/** Gives the entry that already has this content, if there is one. */
export function addOnce<Added extends Entry>(entry: Added, parts?: Omit<Whole, "entry">): Added {
  return (listed(entry.kind).find((each) => haveSameContent(each, entry)) as Added | undefined) ?? add(entry, parts);
}

/** Some browsers ask the user, so this waits until there is work to keep. */
function askToPersist() {
  if (hasAskedToPersist || !isSecureContext) return;
  hasAskedToPersist = true;
  navigator.storage.persist().catch(() => undefined);
}

/** Changes the revision that the caller has seen. If a newer one has other content, the result is a new entry. */
export function revise<Held extends Entry>(seen: Held, changes: Partial<Held>, save?: string): Held {
  const latest = latestOf(seen);
  const edited = changes.content && { changed: Date.now(), isDeleted: undefined };
  const mine = { ...seen, ...edited, ...changes, id: latest?.id ?? seen.id, revision: randomId() };
  const entry = latest ? reconcile(seen, mine, latest) : mine;
  if (latest && entry.id !== latest.id) tellOfConflict(entry);
  const waiting = outbox.peek().get(entry.id) ?? { base: entry.id === latest?.id ? latest : seen, save };
  post({ ...waiting, entry, save: save ?? waiting.save });
  askToPersist();
  return entry as Held;
}

/** With its save or its history. What is still in the outbox can be had even while the store cannot be read. */
export function readWhole(id: string): Promise<Whole> {
  return inTurn(async () => {
    const waiting = outbox.peek().get(id);
    const kept = await database.readWhole(id).catch((error: unknown) => {
      if (!waiting) throw error;
    });
    if (!waiting) return kept ?? Promise.reject(new Error("It has been deleted for good."));
    const { entry, base, save = kept?.save, history = [] } = waiting;
    return {
      entry,
      save,
      history: [...(kept?.history ?? history), ...database.patchesBetween(kept?.entry ?? base, entry)],
    };
  });
}

/** For good. It does not wait in the outbox, since it may be what makes room for the rest. */
export async function erase(doomed: Entry[]): Promise<void> {
  const ids = doomed.map(({ id }) => id);
  await inTurn(async () => {
    await database.erase(doomed);
    outbox.value = new Map([...outbox.peek()].filter(([id]) => !ids.includes(id)));
  });
  otherTabs.postMessage(ids);
  await synchronize(ids);
}

/** A reload ends the writes that are under way, so the tab carries its outbox over to the next page. */
function carryOutbox() {
  const sentOf = (write: Write) => sending.find(({ entry }) => entry.id === write.entry.id)?.entry ?? write.sent;
  const writes = [...outbox.peek().values()].map((write) => ({ ...write, sent: sentOf(write) }));
  remember("outbox", writes, "tab");
}

export function openLibrary(): Promise<void> {
  outbox.value = new Map((recall("outbox", "tab") as Write[] | undefined)?.map((write) => [write.entry.id, write]));
  remember("outbox", [], "tab");
  addEventListener("pagehide", carryOutbox);
  otherTabs.onmessage = ({ data }: MessageEvent<string[]>) => void synchronize(data);
  // A tab in the background may be frozen, and miss messages.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) void synchronize("all");
  });
  return synchronize("all");
}
