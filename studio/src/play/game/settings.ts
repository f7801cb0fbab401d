import { signal } from "@preact/signals";
import { Shelf } from "../../shell/storage";

export interface Settings {
  /** With `steps` the party moves by whole squares, and time passes only as it acts. */
  pace: "live" | "steps";
  picture: "auto" | "sharp" | "fast";
  sound: boolean;
}

const shelf = new Shelf<Partial<Settings>>("play settings", "Your settings");

export const settings = signal<Settings>({ pace: "live", picture: "auto", sound: true });

export async function recallSettings(): Promise<void> {
  settings.value = { ...settings.value, ...(await shelf.recall()) };
}

export function changeSettings(changes: Partial<Settings>): void {
  shelf.keep((settings.value = { ...settings.value, ...changes }));
}
