/** XML and compression for the core, which has no library for either in WebAssembly. */
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { decompressSync } from "fflate";
import { Decompress } from "fzstd";

const encoder = new TextEncoder();

function treeOf(xml: string): object {
  let [letters, bytes] = [0, 0];
  const describe = ({ name, attributes, children, start }: XmlElement): object => {
    bytes += encoder.encode(xml.slice(letters, start)).length;
    letters = start;
    const text = children.map((child) => (child.type === "text" && "text" in child ? child.text : "")).join("");
    const elements = children.filter((child) => child instanceof XmlElement);
    return { name, attributes, text, offset: bytes, children: elements.map(describe) };
  };
  try {
    const { root } = parseXml(xml, { includeOffsets: true });
    return root ? describe(root) : { fault: "It is empty." };
  } catch (error) {
    return {
      fault: error instanceof RangeError ? "It is nested too deeply." : (error as Error).message.split("\n")[0],
    };
  }
}

function unzstd(data: Uint8Array, out: Uint8Array): Uint8Array {
  let length = 0;
  // `set` throws when there is no room, so a small file cannot fill the memory.
  new Decompress((chunk) => {
    out.set(chunk, length);
    length += chunk.length;
  }).push(data, true);
  return out.subarray(0, length);
}

export function decode(method: string, data: Uint8Array, size: number): Uint8Array {
  if (method === "XML") return encoder.encode(JSON.stringify(treeOf(new TextDecoder().decode(data))));
  try {
    // One byte to spare shows up data that holds too much.
    const out = new Uint8Array(size + 1);
    return method === "zstd" ? unzstd(data, out) : decompressSync(data, { out });
  } catch {
    return new Uint8Array();
  }
}
