import { signal } from "@preact/signals";

export type Screen = "design" | "generate" | "play";

export const screen = signal<Screen>("design");
