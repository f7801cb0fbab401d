import { signal } from "@preact/signals";

export type Screen = "design" | "generate" | "play" | "library";

export const screen = signal<Screen>("design");
