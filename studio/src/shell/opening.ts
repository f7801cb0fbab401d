/** Dungeons from outside. Whatever cannot be read leaves the work in hand as it is. */
import { core } from "../core/client";
import { contentOfLink, isLink, mostBytes } from "./link";
import { tell } from "./messages";
import { sheetInPage } from "./page";
import { screen } from "./screen";
import { replace } from "./work";

export async function openContent(content: string | Uint8Array, mapping?: string): Promise<void> {
  const { text, notes } = await core.open(content, mapping);
  await replace(text);
  screen.value = "design";
  if (notes.length > 0)
    tell(
      "It was opened as a sheet.",
      notes.map((note) => note.message),
    );
}

export async function openFile(file: File, mapping?: string): Promise<void> {
  if (file.size > mostBytes) throw new Error("It is larger than 16 MiB.");
  const embedded = /\.html?$/i.test(file.name) ? sheetInPage(await file.text()) : null;
  await openContent(embedded ?? new Uint8Array(await file.arrayBuffer()), mapping);
}

/** A link, or a dungeon's own text. */
export async function openPasted(pasted: string, mapping?: string): Promise<void> {
  await openContent(isLink(pasted) ? await contentOfLink(pasted) : pasted, mapping);
}

/** The address then loses the link, so that a reload keeps later edits. */
export async function followLink(): Promise<void> {
  const address = location.href;
  if (!isLink(address)) return;
  history.replaceState(null, "", address.replace(/#.*/, ""));
  await openContent(await contentOfLink(address));
}
