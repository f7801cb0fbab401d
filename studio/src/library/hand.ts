/** Ties the text that is being edited to its entry: each edit is stored, and each edit of another tab is shown. */
import { batch, effect, signal, untracked } from "@preact/signals";
import { core } from "../core/client";
import { firstExample } from "../shell/examples";
import { recall, remember } from "../shell/remembered";
import { isWriting, load, scene, settledText, text } from "../shell/work";
import { fingerprint, newEntry, type Entry } from "./entry";
import { entries, latestOf, listed, revise, storageFault, unstored } from "./store";

export type Dungeon = Entry<"dungeon">;

export const untitled = "Untitled dungeon";

/** The revision that `text` was last made from, or stored as. */
export const inHand = signal<Dungeon>(newEntry("dungeon", untitled, { text: "" }));

/** The text came from another tab, which also sees to the name. */
let isMirroring = false;
/** The name under which the dungeon in hand is remembered. A playable page remembers only its own. */
let memory: string | undefined;
const studioMemory = "dungeon";

/** It is called what its sheet calls it, or else `name`. */
export async function newDungeon(written: string, name = untitled, origin?: string): Promise<Dungeon> {
  const title = await core.titleOf(written);
  return newEntry("dungeon", title || name, { text: written }, { title, origin });
}

/** The page's own dungeon joins the library only when it is edited. Its id is the same at each visit, for its games. */
async function pagesOwn(written: string): Promise<Dungeon> {
  const [dungeon, id] = [await newDungeon(written), fingerprint(written)];
  const same = listed("dungeon").find(({ content }) => content.text === written);
  return same ?? (entries.value.has(id) ? dungeon : { ...dungeon, id });
}

function hold(dungeon: Dungeon) {
  if (memory && dungeon.id !== inHand.peek().id) {
    remember(memory, dungeon.id, "tab");
    if (memory === studioMemory) remember(memory, dungeon.id);
  }
  inHand.value = dungeon;
}

function show(dungeon: Dungeon, keepsView = false): Promise<void> {
  isMirroring = keepsView;
  return batch(() => {
    hold(dungeon);
    return load(dungeon.content.text, { keepsView });
  });
}

/** Puts a dungeon in hand. The one that was there stays in the library. */
export async function take(dungeon: Dungeon): Promise<void> {
  await settledText().catch(() => undefined);
  if (dungeon.id === inHand.peek().id) return;
  if (memory !== studioMemory) memory = undefined;
  await show(latestOf(dungeon) ?? dungeon);
}

/** For when the dungeon in hand has been deleted. */
export async function takeAnother(): Promise<void> {
  await take(listed("dungeon")[0] ?? (await pagesOwn(firstExample)));
}

function keepInStep() {
  const [written, isBusy, held] = [text.value, isWriting.value, inHand.peek()];
  const latest = latestOf(held);
  untracked(() => {
    if (written !== held.content.text) {
      isMirroring = false;
      hold(revise(held, { content: { text: written } }));
    } else if (latest?.content.text === written) {
      hold(latest);
    } else if (latest && !isBusy) {
      void show(latest, true);
    }
  });
}

function followTitle(title: string | undefined) {
  const held = inHand.peek();
  if (title !== undefined && title !== held.title && !isMirroring && latestOf(held))
    revise(held, { title, name: title || untitled });
}

/** A game in real time is nearly always writing, and what it could lose is one stride. */
function askBeforeLosingWork(event: BeforeUnloadEvent) {
  const isAtRisk = unstored.value.some(({ kind }) => kind !== "game" || storageFault.value);
  if (isAtRisk || isWriting.value) event.preventDefault();
}

/** Takes up the dungeon that this tab last had, or else the page's own, or else the one that any tab last had. */
export async function beginWork(embedded: string | null): Promise<void> {
  memory = embedded === null ? studioMemory : `page ${fingerprint(embedded)}`;
  const dungeons = listed("dungeon");
  const [ofTab, ofBrowser] = [recall(memory, "tab"), recall(memory)].map((id) =>
    dungeons.find((each) => each.id === id),
  );
  const last = ofTab ?? (embedded === null ? (ofBrowser ?? dungeons[0]) : undefined);
  await show(last ?? (await pagesOwn(embedded ?? firstExample)));
  effect(keepInStep);
  scene.subscribe((drawn) => followTitle(drawn?.name));
  addEventListener("beforeunload", askBeforeLosingWork);
}
