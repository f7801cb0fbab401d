import { diff3Merge } from "node-diff3";

type Split = (text: string) => string[];

const byLine: Split = (text) => text.replaceAll("\r\n", "\n").split(/(?<=\n)/);
const byCharacter: Split = (text) => Array.from(text);

function mergeBy([split, ...finer]: Split[], typed: string, base: string, other: string): string {
  if (!split) return typed;
  return diff3Merge(split(typed), split(base), split(other))
    .flatMap(({ ok = [], conflict }) =>
      conflict ? mergeBy(finer, conflict.a.join(""), conflict.o.join(""), conflict.b.join("")) : ok,
    )
    .join("");
}

/** Two texts that were both made from `base`, as one. Where they changed the same characters, `typed` wins. */
export function merged(typed: string, base: string, other: string): string {
  return base === other ? typed : mergeBy([byLine, byCharacter], typed, base, other);
}
