// Makes the type `Trait` from the core's enumeration.
import { readFileSync, writeFileSync } from "node:fs";

const [enumeration] = /^enum class Trait[^]*?^};/m.exec(readFileSync("../src/base/trait.hpp", "utf8"));
const names = enumeration.match(/(?<=^ +)\w+/gm);
writeFileSync("src/schemas/trait.d.ts", `export type Trait = ${names.map((name) => `"${name}"`).join(" | ")};\n`);
