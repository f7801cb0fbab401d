import { inWords } from "../../ui/words";

/** "3:07". */
export function clockFace(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** "Brass key" for "the brass_key", and "Key A" for "the key a". */
export function withoutArticle(label: string): string {
  return inWords(label.replace(/^(the|an?) (?=.)/i, "")).replace(/ .$/, (letter) => letter.toUpperCase());
}
