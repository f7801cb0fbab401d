/** Dungeons from outside. Whatever cannot be read leaves the work in hand as it is. */
import { core } from "../core/client";
import { contentOfLink, isLink } from "./link";
import { tell } from "./messages";
import { replace } from "./work";

export async function openContent(content: string | Uint8Array, mapping?: string): Promise<void> {
  const { text, notes } = await core.open(content, mapping);
  await replace(text);
  if (notes.length > 0) tell("It was opened as a sheet.", notes.map((note) => note.message));
}

/** The address then loses the link, so that a reload keeps later edits. */
export async function followLink(): Promise<void> {
  const address = location.href;
  if (!isLink(address)) return;
  history.replaceState(null, "", address.replace(/#.*/, ""));
  await openContent(await contentOfLink(address));
}
