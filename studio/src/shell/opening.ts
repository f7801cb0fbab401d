/** Files, links and pasted text. Each joins the library as what it is, and only a dungeon is taken in hand. */
import { signal } from "@preact/signals";
import type { Diagnostic, DraftOptions } from "lintel";
import { collect } from "../cards/collection";
import { newCard } from "../cards/faces";
import { core } from "../core/client";
import type { Fields } from "../core/draft";
import { openDeck, showDecks, withMapsDrawn } from "../generate/decks";
import { isBackup, restore } from "../library/backup";
import { newDungeon, take } from "../library/hand";
import { addOnce } from "../library/store";
import { openSave } from "../play/game/games";
import { readFile, requireText, unzipped, type Incoming } from "./files";
import { contentOfLink, isLink } from "./link";
import { attempt, reasonOf, Refusal, tell } from "./messages";
import { sheetInPage } from "./page";
import { screen } from "./screen";

/** `table` is what it holds, if it is TOML. */
interface Parsed extends Incoming {
  table?: Fields;
}

/** An editor's project that waits for its mapping. */
export interface Unmapped {
  project: DraftOptions;
  mapping: string;
  faults: Diagnostic[];
}

export const unmapped = signal<Unmapped | undefined>(undefined);

const baseNameOf = (path: string) => path.replace(/.*\//, "");

/** Adds a sheet to the library, as it is, and takes it in hand. */
export async function openSheet(text: string, { name = "", origin = "" } = {}): Promise<void> {
  const stem = baseNameOf(name).replace(/\.\w+$/, "");
  await take(addOnce(await newDungeon(text, stem || undefined, origin || undefined)));
}

async function adopt({ text, notes }: { text: string; notes: Diagnostic[] }, name: string, origin?: string) {
  await openSheet(text, { name, origin });
  screen.value = "design";
  if (notes.length > 0)
    tell(
      "It was opened as a sheet.",
      notes.map((note) => note.message),
    );
}

/** A sheet or a mission graph is still known by its outline when a slip keeps the core from reading it. */
function looksEditable(text: string): boolean {
  const isSheet = /^\s*(\[+\s*(floor|area)|map\s*=)/m.test(text) && !/^\s*card\s*=/m.test(text);
  return isSheet || /^\s*(strict\s+)?(di)?graph\b[^=\n]*\{/m.test(text);
}

/** A text map and Markdown notes have a heading for each floor. */
function isForPeople({ name, text }: Incoming): boolean {
  return /\.(png|svg|pdf|html)$/i.test(name) || (/^(## )?Floor \d/m.test(text) && !looksEditable(text));
}

async function openDungeon(file: Parsed, origin?: string) {
  const { name, bytes, text, table } = file;
  const asItIs = () => adopt({ text, notes: [] }, name, origin);
  let reading;
  try {
    if (table && Object.keys(table).length > 0 && !looksEditable(text) && !table.floor && !table.area)
      throw new Error(
        "It is TOML, but it is not a sheet, a deck, a card or a collection: it has no [[floor]] or [[area]].",
      );
    reading = await core.open(bytes);
  } catch (error) {
    if (isForPeople(file))
      throw new Error(
        "This is a picture or notes for people to read, and does not hold the dungeon. Open its sheet or its playable page.",
        { cause: error },
      );
    if (text.includes("\uFFFD") || text.includes("\0") || /^\s*[<{]/.test(text)) throw error;
    if (!looksEditable(text)) {
      const run = () => attempt("That could not be opened.", asItIs);
      throw new Refusal(reasonOf(error), { label: "Edit it", run });
    }
    await asItIs();
    tell("It has a fault, which you can mend under Sheet.", [reasonOf(error)]);
    return;
  }
  await adopt(reading, name, origin);
}

async function openOne(file: Parsed, origin?: string) {
  const { name, text, table } = file;
  const embedded = /^\s*<!doctype html/i.test(text) ? sheetInPage(text) : null;
  if (embedded !== null) {
    await adopt({ text: embedded, notes: [] }, name);
  } else if (isBackup(text)) {
    restore(text);
    screen.value = "library";
  } else if (/^\s*\{/.test(text) && /"kind"\s*:\s*"lintel_save"/.test(text)) {
    await openSave(text);
  } else if (table?.card !== undefined) {
    const card = addOnce(await newCard(requireText(file)));
    showDecks();
    tell(`“${card.name}” is now among your cards.`);
  } else if (table?.holding !== undefined || table?.games !== undefined) {
    const isNew = collect(await core.winningsIn(requireText(file)));
    showDecks();
    tell(isNew ? "Its cards are now in your collection." : "Your collection already has its cards.");
  } else {
    await openDungeon(file, origin);
  }
}

function projectAmong(files: Parsed[]): Parsed | undefined {
  const isMap = ({ text }: Parsed) =>
    /^\s*\{/.test(text)
      ? /"(tilewidth|jsonVersion)"\s*:/.test(text) && /"(layers|levels)"\s*:/.test(text)
      : /^\s*(<\?[^>]*>\s*)?<map\s/.test(text);
  return files.find(({ name }) => /\.(tmx|tmj|ldtk)$/i.test(name)) ?? files.find(isMap);
}

/** Opens the project as a sheet. If its mapping will not do, the user is asked to mend that, or a draft of one. */
export async function importProject(project: DraftOptions, mapping?: string): Promise<void> {
  const result = await core.import(project, mapping ?? "");
  if ("faults" in result) {
    const isDraft = mapping === undefined;
    unmapped.value = {
      project,
      mapping: mapping ?? (await core.draftMapping(project)),
      faults: isDraft ? [] : result.faults,
    };
  } else {
    unmapped.value = undefined;
    await adopt(result, project.paths[0] ?? "");
  }
}

/** A project, the files that it names, and perhaps a mapping, which is the one in TOML. */
async function openProject(project: Parsed, files: Parsed[]) {
  // Pictures and other binary files are not needed.
  const needed = files.filter((file) => file === project || !file.text.includes("\0"));
  const texts = Object.fromEntries(needed.map((file) => [file.name, requireText(file)]));
  // A lintel.toml may only name the mapping.
  const mapping = needed.find(({ name, table }) => /\.toml$/i.test(name) && table?.mapping === undefined);
  await importProject({ paths: [project.name], files: texts }, mapping?.text);
}

async function parsed(file: Incoming): Promise<Parsed> {
  return /^\s*[<{]/.test(file.text) ? file : { ...file, table: await core.parseFile(file.text).catch(() => undefined) };
}

/** Files that came together: a project and its parts, a deck and its cards, or files that each stand alone. */
async function openGroup(incoming: Incoming[], origin?: string) {
  const files = await Promise.all((await withMapsDrawn(incoming)).map(parsed));
  const project = projectAmong(files);
  if (project) return openProject(project, files);
  const deck = files.find(({ table }) => table?.cards !== undefined && !table.floor);
  const used = deck?.table ? [deck, ...(await openDeck({ ...deck, table: deck.table }, files))] : [];
  const faults = [];
  for (const file of files.filter((each) => !used.includes(each))) {
    if (files.length === 1) return openOne(file, origin);
    try {
      await openOne(file);
    } catch (error) {
      faults.push(`${file.name}: ${reasonOf(error)}`);
    }
  }
  if (faults.length > 0) throw new Error(faults.join("\n"));
}

export async function openFiles(chosen: File[]): Promise<void> {
  const files = await Promise.all(chosen.map(readFile));
  const zips = files.filter(({ text }) => text.startsWith("PK\x03\x04"));
  for (const zip of zips) await openGroup(await unzipped(zip));
  await openGroup(files.filter((file) => !zips.includes(file)));
}

async function openLink(link: string) {
  await openGroup([await readFile(new File([await contentOfLink(link)], ""))], "From a link");
}

/** A link, or the text of a file. */
export async function openPasted(pasted: string): Promise<void> {
  if (isLink(pasted) && !looksEditable(pasted)) await openLink(pasted);
  else await openGroup([await readFile(new File([pasted], ""))]);
}

/** The address then loses the link, so that a reload keeps later edits. */
export async function followLink(): Promise<void> {
  const address = location.href;
  if (!isLink(address)) return;
  try {
    await openLink(address);
  } finally {
    if (location.href === address) history.replaceState(null, "", address.replace(/#.*/, ""));
  }
}
