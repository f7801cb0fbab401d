/** The core's faults in a condition, an effect or a cost, shown under the field that holds it. */
import { computed } from "@preact/signals";
import type { Json } from "lintel";
import { isTable } from "../core/draft";
import { proof, text } from "../shell/work";

/** Each error, with its line of the sheet and its offset in that. A column counts characters, not UTF-16 units. */
const errors = computed(() => {
  const faults = proof.value?.diagnostics.filter(({ severity, line }) => severity === "error" && line) ?? [];
  const lines = faults.length > 0 ? text.value.split("\n") : [];
  return faults.map((fault) => {
    const line = lines[(fault.line ?? 0) - 1] ?? "";
    const before = Array.from(line).slice(0, (fault.column ?? 1) - 1);
    return { fault, line, at: before.join("").length };
  });
});

function textsIn(value: Json | undefined): string[] {
  if (Array.isArray(value)) return value.flatMap(textsIn);
  return isTable(value) ? Object.values(value).flatMap(textsIn) : typeof value === "string" ? [value] : [];
}

/** Where in a text an error points, if its line has that text there, in either kind of quotes. */
function offsetIn(written: string, line: string, at: number): number | undefined {
  return [JSON.stringify(written), `'${written}'`]
    .map((quoted) => line.lastIndexOf(quoted, at - 1))
    .filter((quote) => quote >= 0)
    .map((quote) => at - quote - 1)
    .find((offset) => offset >= 0 && offset <= written.length);
}

function Marked({ written, offset }: { written: string; offset: number }) {
  const rest = written.slice(offset);
  const word = /^([()]|[=<>!&|+]+|[^\s()=<>!&|+]*)/.exec(rest)?.[0] ?? "";
  return (
    <code class="code">
      {written.slice(0, offset)}
      <mark>{word || " "}</mark>
      {rest.slice(word.length)}
    </code>
  );
}

/** In a cost, it is a key that is at fault. */
export function Slips({ value, isCost }: { value: Json | undefined; isCost: boolean }) {
  const slipsOf = ({ fault, line, at }: (typeof errors.value)[number]) => {
    const isAtKey = (key: string) => /^["']?([^"'=]+?)["']?\s*=/.exec(line.slice(at))?.[1] === key;
    return isCost && isTable(value)
      ? Object.keys(value).flatMap((written) => (isAtKey(written) ? { fault, written, offset: 0 } : []))
      : textsIn(value).flatMap((written) => {
          const offset = offsetIn(written, line, at);
          return offset === undefined ? [] : { fault, written, offset };
        });
  };
  // Two things with the same text have the same slip, which is shown once.
  const slips = new Map(errors.value.flatMap(slipsOf).map((slip) => [slip.written, slip]));
  return (
    <>
      {[...slips.values()].map(({ fault, written, offset }) => (
        <p class="slip" role="note" aria-label="Slip">
          <Marked written={written} offset={offset} />
          {fault.message} {fault.advice}
        </p>
      ))}
    </>
  );
}
