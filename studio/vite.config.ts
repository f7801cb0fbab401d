import { readFileSync, readdirSync } from "node:fs";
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

export default defineConfig({
  plugins: [viteSingleFile(), licences()],
  server: { fs: { allow: [".."] } },
  build: { modulePreload: false, reportCompressedSize: false },
});
