import type { Diagnostic } from "lintel";
import { useLayoutEffect, useRef } from "preact/hooks";
import { editText, proof, text } from "../shell/work";
import { Faults } from "./ProofPane";

/** In milliseconds. A longer pause in the typing starts a new step for Undo. */
const pause = 1500;

/** Replaces only the stretch that differs, so that the caret stays with its text. */
function showIn(area: HTMLTextAreaElement, written: string) {
  const [before, after] = [area.value, written.replaceAll("\r\n", "\n")];
  if (before === after) return;
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  area.setRangeText(after.slice(head, after.length - tail), head, before.length - tail, "preserve");
}

export function SheetPane() {
  const area = useRef<HTMLTextAreaElement>(null);
  const burst = useRef({ last: 0 });

  // Not by rendering, which comes later: a keystroke must always land on the text that `text` holds.
  useLayoutEffect(() => text.subscribe((written) => area.current && showIn(area.current, written)), []);

  function type(event: InputEvent & { currentTarget: HTMLTextAreaElement }) {
    if (event.timeStamp - burst.current.last > pause) burst.current = { last: 0 };
    burst.current.last = event.timeStamp;
    editText(event.currentTarget.value, burst.current);
  }

  function goToFault({ line = 1, column = 1 }: Diagnostic) {
    const editor = area.current;
    if (!editor) return;
    const lines = editor.value.split("\n");
    const offset = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, column - 1);
    editor.focus();
    editor.setSelectionRange(offset, offset + 1);
    editor.scrollTop = (editor.scrollHeight * line) / lines.length - editor.clientHeight / 2;
  }

  return (
    <div class="sheet">
      <textarea
        ref={area}
        class="code"
        aria-label="Sheet"
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        onInput={type}
      />
      <Faults
        faults={proof.value?.diagnostics.filter(({ severity }) => severity === "error") ?? []}
        onChoose={goToFault}
      />
    </div>
  );
}
