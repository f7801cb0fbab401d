/** The game's own save: one slot in the browser's storage. */
import type { Progress } from "./logic";

export interface Save {
  hearts: number;
  /** The ids of the bats that are dead. */
  slain: string[];
  progress: Progress;
}

const slot = "moon-vault";

export function readSave(): Save | undefined {
  const text = localStorage.getItem(slot);
  return text ? (JSON.parse(text) as Save) : undefined;
}

export function writeSave(save: Save): void {
  localStorage.setItem(slot, JSON.stringify(save));
}
