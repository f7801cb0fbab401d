/** A link holds the whole sheet after its `#`, so no server sees it: `#sheet=1.` and then gzip in base64url. */
const marker = "#sheet=";
const format = 1;
export const mostBytes = 16 << 20;

export function isLink(address: string): boolean {
  return address.includes(marker);
}

export async function linkTo(sheet: string): Promise<string> {
  const packed = await new Response(
    new Blob([sheet]).stream().pipeThrough(new CompressionStream("gzip")),
  ).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const payload = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.href.replace(/#.*/, "")}${marker}${format}.${payload}`;
}

export async function contentOfLink(address: string): Promise<Uint8Array> {
  const parts = /#sheet=(\d+)\.([\w-]+)$/.exec(address.trim());
  const damaged = new Error("The link is damaged or cut short.");
  if (!parts?.[2]) throw damaged;
  if (Number(parts[1]) > format) throw new Error("A newer version of Lintel made this link.");
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > mostBytes) output.error();
      else output.enqueue(chunk);
    },
  });
  try {
    const packed = Uint8Array.from(atob(parts[2].replaceAll("-", "+").replaceAll("_", "/")), (each) =>
      each.charCodeAt(0),
    );
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit);
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch {
    throw size > mostBytes ? new Error("The link holds more than 16 MiB.") : damaged;
  }
}
