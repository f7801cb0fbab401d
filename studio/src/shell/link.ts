/** A link holds the whole sheet after its `#`, so no server sees it: `#sheet=1.` and then gzip in base64url. */
const marker = "#sheet=";
const format = 1;
const mostBytes = 16 << 20;
/** So many words may follow a link that has been pasted with the rest of a message. */
const mostStrayWords = 30;

/** Mail breaks a long line anywhere, and may quote each part with `>`. A browser may then escape all that. */
const gap = String.raw`(?:=?\r?\n|[\s>\u200B\u00AD]|%(?:20|0A|0D|09|3E))`;
const opening = [...Array.from("#sheet"), "(?:=|%3D)", String.raw`(\d+)`, String.raw`\.`].join(`${gap}*`);
const pattern = new RegExp(String.raw`${opening}((?:${gap}|[\w-])*)`, "i");

export function isLink(address: string): boolean {
  return address.includes(marker) || pattern.test(address);
}

export async function linkTo(sheet: string): Promise<string> {
  const packed = await new Response(
    new Blob([sheet]).stream().pipeThrough(new CompressionStream("gzip")),
  ).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const payload = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.href.replace(/#.*/, "")}${marker}${format}.${payload}`;
}

/** Nothing, unless it is exactly one sound gzip. */
async function unpacked(payload: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > mostBytes) output.error();
      else output.enqueue(chunk);
    },
  });
  try {
    const packed = Uint8Array.from(atob(payload.replaceAll("-", "+").replaceAll("_", "/")), (each) =>
      each.charCodeAt(0),
    );
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit);
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch {
    if (size > mostBytes) throw new Error("The link holds more than 16 MiB.");
    return undefined;
  }
}

export async function contentOfLink(address: string): Promise<Uint8Array<ArrayBuffer>> {
  const [, version, payload = ""] = pattern.exec(address) ?? [];
  if (Number(version) > format) throw new Error("A newer version of Lintel made this link.");
  const parts = payload.split(new RegExp(gap, "i")).filter(Boolean);
  for (let count = parts.length; count > Math.max(0, parts.length - mostStrayWords); count--) {
    const content = await unpacked(parts.slice(0, count).join(""));
    if (content) return content;
  }
  throw new Error("The link is damaged or cut short.");
}
