/**
 * Brings in what the first release stored, in the database `lintel`. That database is only read, and is read at every
 * start, because playable pages of that release go on writing to it.
 */
import { openDB } from "idb";
import { newCard } from "../cards/faces";
import { core } from "../core/client";
import { newSave } from "../play/game/recorder";
import { defaultSettings, settings, type Settings } from "../play/game/settings";
import { reasonOf, tell } from "../shell/messages";
import { readErased, type Whole } from "./database";
import { fingerprint, newEntry, type DeckContent, type Entry } from "./entry";
import { newDungeon } from "./hand";
import { add, entries } from "./store";

/** `source` is what it is made from. Its id follows from that, so nothing is brought in twice. */
interface Find {
  source: unknown;
  make: () => Promise<Whole>;
}

const find = (source: unknown, make: () => Entry | Promise<Entry>): Find => ({
  source,
  make: async () => ({ entry: await make() }),
});

async function readOldStore(): Promise<[key: string, content: unknown][]> {
  if (!(await indexedDB.databases()).some(({ name }) => name === "lintel")) return [];
  const database = await openDB<{ studio: { key: string; value: { content: unknown } } }>("lintel");
  try {
    const { store } = database.transaction("studio");
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
    return keys.map((key, index) => [key, values[index]?.content]);
  } finally {
    database.close();
  }
}

function findsInDeck(deck: DeckContent & { name: string }): Find[] {
  const { name, references, files, settings } = deck;
  const cards = Object.values(files).map((text) => find(text, () => newCard(text)));
  return [find(deck, () => newEntry("deck", name, { references, files, settings })), ...cards];
}

function findsIn(key: string, content: unknown): Find[] {
  if (key === "work") return [find(content, () => newDungeon(content as string))];
  if (key === "earlier") {
    return (content as { name: string; text: string; time: number }[]).map(({ name, text, time }) =>
      find(text, async () => ({ ...(await newDungeon(text, name)), changed: time })),
    );
  }
  if (key === "decks") return (content as (DeckContent & { name: string })[]).flatMap(findsInDeck);
  if (key === "collection") {
    const make = async () => newEntry("collection", "Collection", { wins: [await core.winningsIn(content as string)] });
    return [find(content, make)];
  }
  if (key.startsWith("game ")) {
    const { text } = content as { text: string };
    const status = key.startsWith("game left") ? "playing" : "saved";
    return [{ source: [status, text], make: async () => ({ entry: await newSave(text, status), save: text }) }];
  }
  return [];
}

export async function migrate(): Promise<void> {
  const old = await readOldStore();
  if (old.length === 0) return;
  const erased = new Set(await readErased());
  const faults = [];
  // The dungeon that was in hand comes first, since it may be among the earlier ones too.
  for (const [key, content] of old.toSorted(([left], [right]) => Number(right === "work") - Number(left === "work"))) {
    if (key === "play settings" && settings.value === defaultSettings)
      settings.value = { ...defaultSettings, ...(content as Partial<Settings>) };
    for (const { source, make } of findsIn(key, content)) {
      const id = `migrated-${fingerprint(JSON.stringify(source))}`;
      if (erased.has(id) || entries.value.has(id)) continue;
      try {
        const { entry, save } = await make();
        add({ ...entry, id }, { save });
      } catch (error) {
        faults.push(`${key}: ${reasonOf(error)}`);
      }
    }
  }
  if (faults.length > 0) tell("Some of what an earlier Lintel stored could not be read. It is left as it is.", faults);
}
