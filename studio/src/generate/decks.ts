/** The user's decks. The core reads them as it reads a deck on disk, and it alone counts the minimums. */
import { signal } from "@preact/signals";
import type { Card, DeckSummary } from "../core/cards";
import { core } from "../core/client";
import { known } from "../core/knowledge";
import { downloadZip, fileNameFor } from "../shell/files";
import { Shelf } from "../shell/storage";

export interface Deck {
  id: string;
  name: string;
  /** Built-in cards, by their references. */
  references: string[];
  /** The text of every other card, by its path. */
  files: Record<string, string>;
  settings: Record<string, number>;
}

const deckPath = "deck.toml";
const shelf = new Shelf<Deck[]>("decks", "Your decks");

export const decks = signal<Deck[]>([]);

export async function recallDecks(): Promise<void> {
  decks.value = (await shelf.recall()) ?? decks.value;
}

function keepDecks(kept: Deck[]) {
  shelf.keep((decks.value = kept));
}

export function newDeck(): Deck {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const deck = { id, name: `Deck ${decks.value.length + 1}`, references: known.starter, files: {}, settings: {} };
  keepDecks([...decks.value, deck]);
  return deck;
}

export function changeDeck(deck: Deck): void {
  keepDecks(decks.value.map((each) => (each.id === deck.id ? deck : each)));
}

export function removeDeck({ id }: Deck): void {
  keepDecks(decks.value.filter((each) => each.id !== id));
}

const isBuiltIn = (card: Card) => card.reference.startsWith("builtin:");

export function holds(deck: Deck, card: Card): boolean {
  return isBuiltIn(card) ? deck.references.includes(card.reference) : Object.values(deck.files).includes(card.text);
}

/** Puts the card in, or takes it out. */
export function toggled(deck: Deck, card: Card): Deck {
  const isIn = holds(deck, card);
  if (isBuiltIn(card)) {
    return {
      ...deck,
      references: isIn
        ? deck.references.filter((each) => each !== card.reference)
        : [...deck.references, card.reference],
    };
  }
  const others = Object.fromEntries(Object.entries(deck.files).filter(([, text]) => text !== card.text));
  return { ...deck, files: isIn ? others : { ...others, [`${card.kind}/${card.id}.toml`]: card.text } };
}

/** As `generate` takes it. */
export async function filesOf({
  name,
  references,
  files,
  settings,
}: Deck): Promise<{ deck: string; files: Record<string, string> }> {
  const text = await core.printFile({ format: 1, name, cards: [...references, ...Object.keys(files)], settings });
  return { deck: deckPath, files: { ...files, [deckPath]: text } };
}

export async function summarize(deck: Deck): Promise<DeckSummary> {
  return core.summarizeDeck(deckPath, (await filesOf(deck)).files);
}

/** Throws the first fault of a file that is no sound card. */
export async function readCard(file: File): Promise<Card> {
  const files = { "card.toml": await file.text() };
  const { cards, diagnostics } = await summarize({ id: "", name: file.name, references: [], files, settings: {} });
  const [card] = cards;
  if (!card) throw new Error(diagnostics.map(({ line, message }) => (line ? `Line ${line}: ${message}` : message))[0]);
  return card;
}

export async function downloadDeck(deck: Deck): Promise<void> {
  const files = Object.entries((await filesOf(deck)).files).map(
    ([path, text]) => [path, new TextEncoder().encode(text)] as const,
  );
  downloadZip(fileNameFor(deck.name), Object.fromEntries(files));
}
