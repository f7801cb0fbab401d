import { remembered } from "../../shell/remembered";

export interface Settings {
  /** With `steps` the party moves by whole squares, and time passes only as it acts. */
  pace: "live" | "steps";
  picture: "auto" | "sharp" | "fast";
  sound: boolean;
}

export const defaultSettings: Settings = { pace: "live", picture: "auto", sound: true };

export const settings = remembered("play settings", defaultSettings);

export function changeSettings(changes: Partial<Settings>): void {
  settings.value = { ...settings.value, ...changes };
}
