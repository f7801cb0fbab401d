/** Dungeons from outside. Whatever cannot be read leaves the work in hand as it is. */
import type { Diagnostic } from "lintel";
import { core } from "../core/client";
import { contentOfLink, isLink, mostBytes } from "./link";
import { tell } from "./messages";
import { sheetInPage } from "./page";
import { screen } from "./screen";
import { replace } from "./keeping";

async function adopt({ text, notes }: { text: string; notes: Diagnostic[] }) {
  await replace(text);
  screen.value = "design";
  if (notes.length > 0)
    tell(
      "It was opened as a sheet.",
      notes.map((note) => note.message),
    );
}

export async function openContent(content: string | Uint8Array): Promise<void> {
  await adopt(await core.open(content));
}

/** A project, the files that it names, and perhaps a mapping, which is the one in TOML. */
async function openProject(files: File[]) {
  const named = (pattern: RegExp) => files.find(({ name }) => pattern.test(name));
  const project = named(/\.(tmx|tmj|ldtk)$/i) ?? named(/\.json$/i);
  if (!project) throw new Error("Choose one dungeon, or a Tiled or LDtk project with the files that it needs.");
  const others = files.filter((file) => file !== project && !file.type.startsWith("image/"));
  const texts = await Promise.all(others.map(async (file) => [file.name, await file.text()] as const));
  await adopt(await core.import(await project.text(), Object.fromEntries(texts), await named(/\.toml$/i)?.text()));
}

export async function openFiles(files: File[]): Promise<void> {
  const large = files.find(({ size }) => size > mostBytes);
  if (large) throw new Error(`${large.name} is larger than 16 MiB.`);
  const [file] = files;
  if (!file || files.length > 1) return openProject(files);
  const embedded = /\.html?$/i.test(file.name) ? sheetInPage(await file.text()) : null;
  await openContent(embedded ?? new Uint8Array(await file.arrayBuffer()));
}

/** A link, or a dungeon's own text. */
export async function openPasted(pasted: string): Promise<void> {
  await openContent(isLink(pasted) ? await contentOfLink(pasted) : pasted);
}

/** The address then loses the link, so that a reload keeps later edits. */
export async function followLink(): Promise<void> {
  const address = location.href;
  if (!isLink(address)) return;
  history.replaceState(null, "", address.replace(/#.*/, ""));
  await openContent(await contentOfLink(address));
}
