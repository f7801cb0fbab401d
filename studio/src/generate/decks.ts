/** The user's decks. The core reads them as it reads a deck on disk, and it alone counts the minimums. */
import { batch, computed, signal } from "@preact/signals";
import { strToU8 } from "fflate";
import { entryOfCard, faceOf } from "../cards/faces";
import type { Card, DeckSummary } from "../core/cards";
import type { Settings } from "../core/catalog";
import { core } from "../core/client";
import type { Fields } from "../core/draft";
import { known } from "../core/knowledge";
import { newEntry, type DeckContent, type Entry } from "../library/entry";
import { add, addOnce, latestOf, listed, revise } from "../library/store";
import { downloadZip, fileNameFor, requireText, type Incoming } from "../shell/files";
import { reasonOf, tell } from "../shell/messages";
import { remembered } from "../shell/remembered";
import { screen } from "../shell/screen";

export type Deck = Entry<"deck">;

const deckPath = "deck.toml";

export const decks = computed(() =>
  listed("deck").sort((left, right) => left.name.localeCompare(right.name, "en", { numeric: true })),
);
export const shownTab = signal<"dungeon" | "decks">("dungeon");
/** The id of the deck that is being built. */
export const chosenDeck = remembered("deck", "");

export function showDecks(deck?: Deck): void {
  batch(() => {
    if (deck) chosenDeck.value = deck.id;
    shownTab.value = "decks";
    screen.value = "generate";
  });
}

export function newDeck(): void {
  let number = 1;
  while (decks.value.some(({ name }) => name === `Deck ${number}`)) number++;
  chosenDeck.value = add(newEntry("deck", `Deck ${number}`, { references: known.starter, files: {}, settings: {} })).id;
}

export function changeDeck(deck: Deck, changes: Partial<DeckContent>): void {
  chosenDeck.value = revise(deck, { content: { ...deck.content, ...changes } }).id;
}

export const isBuiltIn = (card: Card) => card.reference.startsWith("builtin:");

const pathOf = ({ kind, id }: Card) => `${kind}/${id}.toml`;

export function holds({ content }: Deck, card: Card): boolean {
  return isBuiltIn(card)
    ? content.references.includes(card.reference)
    : Object.values(content.files).includes(card.text);
}

/** With no deck, those of the built-in one. */
export function cardsOf(deck: Deck | undefined): Card[] {
  if (!deck) return known.cards;
  const own = Object.values(deck.content.files).flatMap((text) => faceOf(text) ?? []);
  return [...known.cards.filter((card) => holds(deck, card)), ...own];
}

/** A deck can hold one card of each kind and name, so this one takes the place of any other. */
async function putIn(deck: Deck, card: Card) {
  const rival = deck.content.files[pathOf(card)];
  if (rival !== undefined && rival !== card.text) {
    addOnce(entryOfCard(await core.readCard(rival)));
    tell(`A deck holds one ${card.kind} called “${card.name}”. The other is still among your cards.`);
  }
  const latest = latestOf(deck) ?? deck;
  changeDeck(latest, { files: { ...latest.content.files, [pathOf(card)]: card.text } });
}

/** Puts the card in, or takes it out. One that is not built in then stays in the library. */
export async function toggle(deck: Deck, card: Card, isWon: boolean): Promise<void> {
  const { references, files } = deck.content;
  if (isBuiltIn(card)) {
    const others = references.filter((each) => each !== card.reference);
    changeDeck(deck, { references: holds(deck, card) ? others : [...others, card.reference] });
  } else if (holds(deck, card)) {
    if (!isWon) addOnce(entryOfCard(card));
    changeDeck(deck, { files: Object.fromEntries(Object.entries(files).filter(([, text]) => text !== card.text)) });
  } else {
    await putIn(deck, card);
  }
}

const isCard = ({ text }: Incoming) => /^\s*card\s*=/m.test(text);

/**
 * Draws into each card the maps that it keeps in an editor's files, so that it needs them no more. Those files are
 * left out, and so are the pictures that came with them.
 */
export async function withMapsDrawn(files: Incoming[]): Promise<Incoming[]> {
  const others = files.filter((file) => !isCard(file) && !file.text.includes("\0"));
  if (!others.some(({ name }) => /\.(tmx|tmj|json|ldtk)$/i.test(name)) || !files.some(isCard)) return files;
  const texts = Object.fromEntries(others.map((file) => [file.name, requireText(file)]));
  const [cards, used] = [[] as Incoming[], new Set<string>()];
  for (const file of files.filter(isCard)) {
    const { text, uses } = await core.readCard(requireText(file), file.name, texts).catch((error: unknown) => {
      throw new Error(`${file.name}: ${reasonOf(error)}`);
    });
    cards.push({ ...file, text });
    for (const name of uses) used.add(name);
  }
  if (used.size === 0) return files;
  return [...cards, ...others.filter(({ name }) => !used.has(name) && /\.toml$/i.test(name))];
}

/** Adds each sound card to the library and to the deck, and then throws the faults of the rest. */
export async function addCards(deck: Deck, files: Incoming[]): Promise<void> {
  const faults = [];
  for (const file of await withMapsDrawn(files)) {
    try {
      const card = await core.readCard(requireText(file));
      addOnce(entryOfCard(card));
      await putIn(latestOf(deck) ?? deck, card);
    } catch (error) {
      faults.push(`${file.name}: ${reasonOf(error)}`);
    }
  }
  if (faults.length > 0) throw new Error(faults.join("\n"));
}

/** As `generate` takes it, without the cards that have the `unwanted` references. */
export async function filesOf({ name, content }: Deck, unwanted: string[] = []) {
  const isWanted = (reference: string) => !unwanted.includes(reference);
  const paths = Object.keys(content.files).filter((path) => isWanted(path.replace("/", ":").replace(/\.toml$/, "")));
  const cards = [...content.references.filter(isWanted), ...paths];
  const text = await core.printFile({ format: 1, name, cards, settings: content.settings });
  return { deck: deckPath, files: { ...content.files, [deckPath]: text } };
}

/** The same for the built-in deck. */
export async function builtInFiles(unwanted: string[]) {
  const without = unwanted.filter((reference) => reference.startsWith("builtin:"));
  const text = await core.printFile({ format: 1, name: "builtin", cards: ["builtin:all"], without });
  return { deck: deckPath, files: { [deckPath]: text } };
}

export async function summarize(deck: Deck): Promise<DeckSummary> {
  return core.summarizeDeck(deckPath, (await filesOf(deck)).files);
}

export async function downloadDeck(deck: Deck): Promise<void> {
  const files = Object.entries((await filesOf(deck)).files).map(([path, text]) => [path, strToU8(text)] as const);
  downloadZip(fileNameFor(deck.name), Object.fromEntries(files));
}

/** A file chooser gives no folders, so there a deck's paths are matched by their last part alone. */
function withoutFolders(paths: Fields[string] | undefined) {
  return [paths ?? []].flat().map((path) => (typeof path === "string" ? path.replace(/.*[/\\]/, "") : path));
}

/** Adds a deck's file to the library, with the cards that it lists from among `others`. Gives those that it used. */
export async function openDeck<File extends Incoming>(file: Incoming & { table: Fields }, others: File[]) {
  const { settings, ...table } = file.table;
  const hasFolders = others.some(({ name }) => name.includes("/"));
  const lists: Fields = hasFolders
    ? {}
    : { cards: withoutFolders(table.cards), without: withoutFolders(table.without) };
  const path = file.name || deckPath;
  const texts = Object.fromEntries(
    others.filter(({ name }) => /\.toml$/i.test(name)).map((each) => [each.name, requireText(each)]),
  );
  const summary = await core.summarizeDeck(path, { ...texts, [path]: await core.printFile({ ...table, ...lists }) });
  const faults = summary.diagnostics.filter(({ severity, code }) => severity === "error" || code === "card.not_found");
  const ofDeck = faults.filter((fault) => fault.file === path && fault.severity === "error");
  if (ofDeck.length > 0) {
    const advice = ofDeck.some(({ code }) => code === "card.not_found")
      ? ["Choose a deck with its cards, or a zip of its folder."]
      : [];
    throw new Error([...ofDeck.map(({ message }) => message), ...advice].join("\n"));
  }
  // A card that lacks another card is kept too. The deck shows that fault until it is mended.
  const paths = new Set([...summary.cards, ...faults].map((each) => each.file));
  const used = others.filter(({ name }) => name !== path && paths.has(name));
  const own = await Promise.all(used.map(({ text }) => core.readCard(text)));
  for (const card of own) addOnce(entryOfCard(card));
  const content = {
    references: summary.cards.filter(isBuiltIn).map(({ reference }) => reference),
    files: Object.fromEntries(own.map((card) => [pathOf(card), card.text])),
    settings: (settings ?? {}) as Settings,
  };
  showDecks(add(newEntry("deck", summary.name || "Untitled deck", content)));
  const unmatched = faults.filter((fault) => fault.file === path).map(({ message }) => message);
  if (unmatched.length > 0) tell("The deck names cards that were not chosen with it.", unmatched);
  return used;
}
