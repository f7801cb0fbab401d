import { unzipSync, zipSync } from "fflate";

/** The limit of a save, which is the largest file that the core reads. It has a smaller one for the rest. */
const mostBytes = 512 << 20;

export interface Incoming {
  /** In a zip, its path. */
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** With U+FFFD for whatever is not text. */
  text: string;
}

export function download(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadZip(name: string, files: Record<string, Uint8Array>): void {
  download(`${name}.zip`, new Uint8Array(zipSync(files)));
}

/** Never settles if the user thinks better of it. */
export function chooseFiles({ multiple = false } = {}): Promise<File[]> {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = multiple;
  input.click();
  return new Promise((resolve) => (input.onchange = () => resolve([...(input.files ?? [])])));
}

export async function readFile(file: File): Promise<Incoming> {
  if (file.size > mostBytes) throw new Error(`${file.name} is larger than 512 MiB.`);
  // Unlike `file.text()`, a FileReader follows a byte-order mark.
  const text = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsText(file, "utf-8");
  });
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()), text };
}

export function requireText({ name, text }: Incoming): string {
  if (text.includes("\uFFFD")) throw new Error(`${name || "It"} is not UTF-8. Save it as UTF-8, and open it again.`);
  return text;
}

/** Without its folders, and without the hidden files that a system adds. */
export async function unzipped({ name: zipName, bytes }: Incoming): Promise<Incoming[]> {
  let size = 0;
  let files;
  try {
    files = unzipSync(bytes, {
      filter: ({ name, originalSize }) =>
        (size += originalSize) <= mostBytes && !/\/$|(^|\/)(\.[^./]|__MACOSX)/.test(name),
    });
  } catch {
    throw new Error(`${zipName} is damaged or cut short.`);
  }
  if (size > mostBytes) throw new Error(`${zipName} holds more than 512 MiB.`);
  if (Object.keys(files).length === 0) throw new Error(`${zipName} is empty.`);
  return Promise.all(Object.entries(files).map(([name, content]) => readFile(new File([content], name))));
}

export function fileNameFor(title: string): string {
  return (
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "dungeon"
  );
}
