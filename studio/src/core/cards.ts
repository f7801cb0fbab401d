/** Cards and decks, from src/backend/faces.cpp. */
import type { Diagnostic } from "lintel";
import type { Settings } from "./catalog";
import type { Fields } from "./draft";

export const cardKinds = [
  "layout",
  "mission",
  "theme",
  "room",
  "puzzle",
  "monster",
  "boss",
  "tool",
  "player",
  "story",
  "lore",
  "seed",
] as const;

export type CardKind = (typeof cardKinds)[number];

export interface Card {
  kind: CardKind;
  id: string;
  /** What rewards and collections call it. */
  reference: string;
  /** Its path in a deck, or its reference if it is built in. */
  file: string;
  name: string;
  description: string;
  theme: string;
  /** Its file, as text and parsed. */
  text: string;
  written: Fields;
  /** To a theme, exits or a tool, so that it does not count toward the minimums. */
  bound?: boolean;
  /** A room's squares, row by row, each named for what is on it. */
  picture?: string[][];
  /** A layout's cells. */
  plan?: string[];
}

export interface DeckSummary {
  name: string;
  cards: Card[];
  settings: Settings;
  minimums: { noun: string; count: number; needed: number }[];
  diagnostics: Diagnostic[];
}
