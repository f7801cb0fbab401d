import type { Diagnostic } from "lintel";
import { useRef } from "preact/hooks";
import { editText, proof, text } from "../shell/work";
import { Faults } from "./ProofPane";

/** In milliseconds. A longer pause in the typing starts a new step for Undo. */
const pause = 1500;

export function SheetPane() {
  const area = useRef<HTMLTextAreaElement>(null);
  const burst = useRef({ last: 0 });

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
        value={text.value}
        onInput={type}
      />
      <Faults
        faults={proof.value?.diagnostics.filter(({ severity }) => severity === "error") ?? []}
        onChoose={goToFault}
      />
    </div>
  );
}
