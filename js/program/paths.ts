/**
 * The WebAssembly program knows only POSIX paths. On Windows it is given paths without their drive, such as
 * /Users/ada/cave.toml, which Windows finds on the current drive.
 */
import { win32 } from "node:path";

export function programPath(path: string): string {
  return process.platform === "win32" ? path.replace(/^[a-z]:/i, "").replaceAll("\\", "/") : path;
}

/** A word of the command line. It throws for a path that the program could not reach. */
export function programWord(word: string): string {
  if (process.platform !== "win32") return word;
  const [, option = "", value = ""] = /^(--[a-z-]+=)?(.*)$/s.exec(word) ?? [];
  if (!/^[a-z]:\/|\\/i.test(value)) return word;
  const rootOf = (path: string) => win32.parse(win32.resolve(path)).root.toLowerCase();
  if (rootOf(value) !== rootOf(".") || value.startsWith("\\\\")) {
    throw new Error(`Under Node.js on Windows, Lintel reaches only the current drive, and not ${value}.`);
  }
  return option + programPath(value);
}
