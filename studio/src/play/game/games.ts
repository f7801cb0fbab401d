/** The game in hand, which outlives a visit to another screen, and the saves that the browser keeps. */
import { signal } from "@preact/signals";
import { createCore } from "../../core/client";
import type { Stage } from "../../core/service";
import { reasonOf } from "../../shell/messages";
import { Shelf } from "../../shell/storage";
import { Session } from "./session";
import { recallSettings } from "./settings";

export interface Save {
  text: string;
  /** In game time. */
  playedMs: number;
}

/** The player's own save of a dungeon, and the one that is made on leaving it. */
export type Slot = "saved" | "left";

const core = createCore();
let startedFrom: string | undefined;

export const session = signal<Session | undefined>(undefined);
/** Why the sheet cannot be played. */
export const refusal = signal("");

/** FNV-1a, to tell one text from another. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return `${text.length}-${(hash >>> 0).toString(16)}`;
}

function shelfOf({ stage }: Session, slot: Slot): Shelf<Save> {
  return new Shelf(`game ${slot} ${fingerprint(stage.sheet)}`, "Your game");
}

/** The core has one game, so the old session must not be ticked while another is on its way. */
async function replaceWith(start: () => Promise<Stage>, skipsTitle: boolean) {
  const old = session.peek();
  if (old) old.isHalted = true;
  try {
    const next = await Session.of(core, await start());
    next.hasBegun.value = skipsTitle;
    session.value = next;
    refusal.value = "";
  } catch (error) {
    if (old) old.isHalted = false;
    throw error;
  }
}

export function startGame(sheet: string, skipsTitle = false): Promise<void> {
  return replaceWith(() => core.startGame(sheet, { seed: crypto.getRandomValues(new Uint32Array(1))[0] }), skipsTitle);
}

/** A save that is refused leaves the game in hand as it is. */
export function loadGame(save: string | Uint8Array): Promise<void> {
  return replaceWith(() => core.resumeGame(save), true);
}

/** Starts a game of a sheet, unless that has been done. */
export async function playSheet(sheet: string): Promise<void> {
  if (sheet === startedFrom && session.peek()) return;
  startedFrom = sheet;
  const old = session.peek();
  if (old) old.isHalted = true;
  session.value = undefined;
  refusal.value = "";
  await recallSettings();
  await startGame(sheet).catch((error: unknown) => (refusal.value = reasonOf(error)));
}

export async function keepGame(game: Session, slot: Slot): Promise<void> {
  const playedMs = game.timeline.latest.time_ms;
  await shelfOf(game, slot).write({ text: await game.save(), playedMs });
}

export function keptGame(game: Session, slot: Slot): Promise<Save | undefined> {
  return shelfOf(game, slot).recall();
}
