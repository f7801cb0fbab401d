/** Keeps the dungeon in hand between visits, and the work that it took the place of. */
import { signal } from "@preact/signals";
import { Shelf } from "./storage";
import { load, settledText, text, title } from "./work";

export interface Earlier {
  name: string;
  text: string;
  /** When it was set aside, as `Date.now()` gave it. */
  time: number;
}

const mostEarlier = 12;

const shelf = new Shelf<string>("work", "Your work");
const earlierShelf = new Shelf<Earlier[]>("earlier", "Your earlier work");

/** What this tab last found on the shelf, or left there. */
let lastSeen: string | undefined;
let keeping = Promise.resolve();

/** The latest first. */
export const earlier = signal<Earlier[]>([]);

async function recallWork(): Promise<string | undefined> {
  earlier.value = (await earlierShelf.recall()) ?? [];
  return (lastSeen = await shelf.recall());
}

async function setAside(name: string, text: string): Promise<void> {
  const others = ((await earlierShelf.recall()) ?? earlier.value).filter((each) => each.text !== text);
  earlier.value = [{ name, text, time: Date.now() }, ...others].slice(0, mostEarlier);
  earlierShelf.keep(earlier.value);
}

/** What another tab has left on the shelf meanwhile is set aside, not written over. */
function keepWork(text: string): void {
  keeping = keeping.then(async () => {
    const stored = await shelf.recall();
    if (stored !== undefined && stored !== lastSeen && stored !== text) await setAside("From another tab", stored);
    if (await shelf.tryToKeep(text)) lastSeen = text;
  });
}

export async function replace(written: string): Promise<void> {
  if ((await settledText()) !== written) await setAside(title.value, text.value);
  await load(written);
}

/** A page that came with a dungeon of its own leaves the stored work alone. */
export async function beginWork(example: string, embedded: string | null): Promise<void> {
  const kept = await recallWork();
  await load(embedded ?? kept ?? example);
  if (embedded === null) text.subscribe(keepWork);
}
