/** Files made from the dungeon in hand. */
import type { Diagnostic, ExportOptions, Format } from "lintel";
import { core } from "../core/client";
import { inHand } from "../library/hand";
import { download, downloadZip, fileNameFor } from "./files";
import { playablePage } from "./page";
import { proof, settledText } from "./work";

/** Of a picture's longer side, in pixels. Phones allow no larger canvas. */
const longestSide = 4096;

/** Each view has a name of its own, so that the referee's file is never handed out for the players'. */
function stem({ floor, player, solution }: ExportOptions = {}): string {
  const parts = [floor && `floor-${floor}`, player && "players", solution && "solution"];
  return [fileNameFor(inHand.value.name), ...parts].filter(Boolean).join("-");
}

/** The text as it stands, comments and faults included. */
export async function downloadSheet(name: string, text: string): Promise<void> {
  download(`${fileNameFor(name)}.${(await core.isGraph(text).catch(() => false)) ? "dot" : "toml"}`, text);
}

export async function downloadPage(): Promise<void> {
  const text = await settledText();
  if (proof.value?.verdict === "invalid") throw new Error("A dungeon that breaks a rule cannot be played.");
  download(`${stem()}.html`, playablePage(await core.freshSheet(text)));
}

/** Gives what the format could not hold. */
export async function downloadAs(format: Format, options: ExportOptions): Promise<Diagnostic[]> {
  const { files, diagnostics } = await core.export(await settledText(), format, { ...options, name: stem(options) });
  const [main, companion] = files;
  if (companion) downloadZip(stem(options), Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])));
  else if (main) download(main.name, main.bytes);
  return diagnostics.filter(({ code }) => code.startsWith("export."));
}

/** Opens the browser's own dialog, which can also save a PDF. */
export async function printBooklet(options: ExportOptions): Promise<void> {
  const { text } = await core.export(await settledText(), "booklet", options);
  document.querySelector("iframe.booklet")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { className: "booklet", srcdoc: text });
  frame.style.cssText = "position: fixed; width: 0; height: 0; border: 0";
  frame.onload = () => frame.contentWindow?.print();
  document.body.append(frame);
}

export async function downloadPng(options: ExportOptions): Promise<void> {
  const { text } = await core.export(await settledText(), "svg", options);
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(2, longestSide / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.round(image.width * scale), Math.round(image.height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(`${stem(options)}.png`, await canvas.convertToBlob());
}
