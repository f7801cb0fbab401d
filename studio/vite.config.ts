import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import manifest from "./package.json" with { type: "json" };

/** The page travels alone, so it carries the licences of what is in it. */
function licences(): Plugin {
  const notice = (name: string) => {
    const folder = `node_modules/${name}`;
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    if (!file) throw new Error(`${name} has no licence file.`);
    return `${name}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
  };
  return {
    name: "licences",
    transformIndexHtml: () => [
      {
        tag: "script",
        attrs: { id: "licences", type: "text/plain" },
        children: Object.keys(manifest.dependencies).map(notice).join("\n\n"),
        injectTo: "body",
      },
    ],
  };
}

/** The core is most of the page. This gzips the WebAssembly in Emscripten's module, and hands it back as `wasmBinary`. */
function packedCore(): Plugin {
  return {
    name: "packed-core",
    transform(code, id) {
      if (!id.endsWith("/dist/core.js")) return undefined;
      const [wasm] = /(?<=;base64,)AGFzbQ[\w+/=]+/.exec(code) ?? [];
      const ending = "export default Module;";
      if (!wasm || !code.includes(ending)) throw new Error(`${id} is not laid out as Emscripten 3.1 does it.`);
      const packed = gzipSync(Buffer.from(wasm, "base64"), { level: 9 }).toString("base64");
      const unpacking = `export default async function () {
        const text = atob("${packed}");
        const bytes = new Uint8Array(text.length);
        for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
        const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
        return Module({ wasmBinary: await new Response(stream).arrayBuffer() });
      }`;
      return code.replace(wasm, "").replace(ending, unpacking);
    },
  };
}

export default defineConfig({
  plugins: [viteSingleFile(), licences()],
  worker: { plugins: () => [packedCore()] },
  server: { fs: { allow: [".."] } },
  build: { modulePreload: false, reportCompressedSize: false },
});
