/** Finds the names in a condition or an effect. What they mean, and whether they are right, is for the core to say. */
import type { Json } from "lintel";

export interface Word {
  text: string;
  offset: number;
  /** For the `low` of "water == low": water. */
  valueFor?: string;
}

const wordPattern = /(?:(?!-=)[\w\-:.\u0080-\uffff])+/g;

export function canStandInCondition(name: string): boolean {
  return name.match(wordPattern)?.[0] === name && !["and", "or", "not"].includes(name);
}

export function wordsOf(written: string): Word[] {
  const words: Word[] = [];
  for (const { 0: text, index: offset } of written.matchAll(wordPattern)) {
    const followsSign = /[=<>]$/.test(written.slice(0, offset).trimEnd());
    const isCycle = offset === written.search(/\S/) && /^\s*cycle\s+[^\s=<>!+-]+\s*$/.test(written);
    if (canStandInCondition(text) && !isCycle)
      words.push({ text, offset, valueFor: followsSign ? words.at(-1)?.text : undefined });
  }
  return words;
}

/** Of one text, or of a list of them. */
export function namesUsedIn(value: Json | undefined): string[] {
  return [value]
    .flat()
    .flatMap((each) => (typeof each === "string" ? wordsOf(each) : []))
    .flatMap(({ text, valueFor }) => (valueFor === undefined ? text : []));
}

/** With `valueFor`, it is one of that variable's values that is renamed. */
export interface Renaming {
  from: string;
  to: string;
  valueFor?: string;
}

export function renamedIn(written: string, { from, to, valueFor }: Renaming): string {
  return wordsOf(written)
    .filter((word) => word.text === from && word.valueFor === valueFor)
    .reduceRight((so, { offset }) => so.slice(0, offset) + to + so.slice(offset + from.length), written);
}

/** Joins a term to a condition with `and`, or takes it out if it is there already. Nothing if no term is left. */
export function withTermToggled(condition: string | undefined, term: string): string | undefined {
  const whole = condition?.trim() ?? "";
  const terms = [""];
  let [depth, hasOr] = [0, false];
  for (const token of whole.split(/([()]|\s+(?:and|or)\s+)/)) {
    depth += Number(token === "(") - Number(token === ")");
    hasOr ||= depth === 0 && token.trim() === "or";
    if (depth === 0 && token.trim() === "and") terms.push("");
    else terms.push(`${terms.pop() ?? ""}${token}`);
  }
  const old = hasOr ? [`(${whole})`] : terms.filter(Boolean);
  return (old.includes(term) ? old.filter((each) => each !== term) : [...old, term]).join(" and ") || undefined;
}
