/** The game in hand, which outlives a visit to another screen, and the ways to start one. */
import { batch, signal } from "@preact/signals";
import { createCore } from "../../core/client";
import type { Stage } from "../../core/service";
import { fingerprint } from "../../library/entry";
import { inHand, newDungeon, take, type Dungeon } from "../../library/hand";
import { addOnce, listed, readWhole, storageFault, synchronize } from "../../library/store";
import { download, fileNameFor } from "../../shell/files";
import { reasonOf } from "../../shell/messages";
import { screen } from "../../shell/screen";
import { text } from "../../shell/work";
import { newSave, Recorder, type Game } from "./recorder";
import { Session } from "./session";

const core = createCore();
let recorder: Recorder | undefined;
/** The dungeon that was in hand when the game was started or loaded, and its text at the time. */
let startedFrom: { id: string; text: string } | undefined;
let turn: Promise<unknown> = Promise.resolve();

export const session = signal<Session | undefined>(undefined);
/** Why the sheet cannot be played. */
export const refusal = signal("");

/** The core has one game, so one start must end before the next begins. */
function inTurn(work: () => Promise<void>): Promise<void> {
  const result = turn.then(work);
  turn = result.catch(() => undefined);
  return result;
}

/** A start that is refused leaves the game in hand as it is. */
async function replaceWith(start: () => Promise<Stage>, skipsTitle: boolean, entry?: Game) {
  const old = session.peek();
  if (old) old.isHalted = true;
  const stage = await start().catch((error: unknown) => {
    if (old) old.isHalted = false;
    throw error;
  });
  const [next, save] = await Promise.all([Session.of(core, stage), core.saveGame()]);
  if (entry) await take(await dungeonOf(entry, stage));
  recorder = new Recorder(core, next, inHand.peek(), save, entry?.content.status === "saved" ? undefined : entry);
  startedFrom = { id: inHand.peek().id, text: text.peek() };
  next.hasBegun.value = skipsTitle;
  batch(() => {
    session.value = next;
    refusal.value = "";
  });
}

/** A save holds its own sheet, which becomes a dungeon of the library if no other is known to be the game's. */
async function dungeonOf({ content }: Game, { sheet }: Stage): Promise<Dungeon> {
  const held = inHand.peek();
  const own = [held, ...listed("dungeon")].find(({ id }) => id === content.dungeon);
  if (own) return own;
  const isHeld = (await core.export(held.content.text, "sheet", {}).catch(() => undefined))?.text === sheet;
  const isPlayed = startedFrom?.id === held.id && session.peek()?.stage.sheet === sheet;
  return isHeld || isPlayed ? held : addOnce(await newDungeon(sheet, undefined, "From a saved game"));
}

const deal = (sheet: string) => () => core.startGame(sheet, { seed: crypto.getRandomValues(new Uint32Array(1))[0] });

export function startAgain({ stage }: Session): Promise<void> {
  return inTurn(() => replaceWith(deal(stage.sheet), true));
}

/** Starts a game of the dungeon in hand, unless that has been done since it last changed. */
export function playDungeonInHand(): Promise<void> {
  return inTurn(async () => {
    const old = session.peek();
    if (old && startedFrom?.id === inHand.peek().id && startedFrom.text === text.peek()) return;
    if (old) old.isHalted = true;
    session.value = undefined;
    refusal.value = "";
    await replaceWith(deal(text.peek()), false).catch((error: unknown) => (refusal.value = reasonOf(error)));
  });
}

async function readGame({ id }: Game): Promise<{ game: Game; save: string }> {
  const { entry, save } = await readWhole(id);
  if (entry.kind !== "game" || save === undefined) throw new Error("The browser no longer has its save.");
  return { game: entry, save };
}

export async function loadGame(entry: Game): Promise<void> {
  await inTurn(async () => {
    const { game, save } = await readGame(entry);
    await replaceWith(() => core.resumeGame(save, game.content.commands), true, game);
  });
  screen.value = "play";
}

/** The file joins the library as a saved game. */
export async function openSave(save: string): Promise<void> {
  await loadGame(addOnce(await newSave(save, "saved"), { save }));
}

export async function saveGame(): Promise<void> {
  await recorder?.keepSave();
  await synchronize();
  if (storageFault.peek()) throw new Error("Lintel keeps trying while this page is open. Download a save to be safe.");
}

export function downloadSave(name: string, save: string): void {
  download(`${fileNameFor(name)}.save.json`, save);
}

export async function downloadGame(entry: Game): Promise<void> {
  const { game, save } = await readGame(entry);
  downloadSave(game.name, (await core.replay(save, game.content.commands)).save);
}

/** The games and saves of the dungeon in hand, the latest first. They include those from before it was edited. */
function gamesOf({ stage }: Session): Game[] {
  const sheet = fingerprint(stage.sheet);
  return listed("game").filter(({ content }) => content.dungeon === inHand.value.id || content.sheet === sheet);
}

export function lastSave(current: Session): Game | undefined {
  return gamesOf(current).find(({ content }) => content.status === "saved");
}

/** The game that was played last, of those that have not been won since. */
export function unfinishedGame(current: Session): Game | undefined {
  const won = new Set<string>();
  return gamesOf(current).find(({ content: { game, status } }) => {
    if (status === "won") won.add(game);
    return status === "playing" && !won.has(game);
  });
}
