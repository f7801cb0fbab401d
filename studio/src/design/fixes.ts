/** The fixes for the sheet in hand, and the one that the map shows. */
import { computed, signal } from "@preact/signals";
import type { Preview, Proof } from "../core/service";
import { attempt, offer } from "../shell/messages";
import { editText, findFixes, isChecking, proof, text, undo } from "../shell/work";
import * as state from "./state";

/** In milliseconds. A designer who is still drawing wants no fixes yet. */
const pause = 600;

const found = signal<{ text: string; fixes: Preview[] } | undefined>(undefined);
const chosen = signal<Preview | undefined>(undefined);
let isSearching = false;

/** Of the broken rules, only a missing key has a fix. */
function mayHaveFixes({ verdict, diagnostics }: Proof): boolean {
  if (verdict !== "invalid") return verdict !== "proven" && verdict !== "undecided";
  return diagnostics.every(({ severity, code }) => severity !== "error" || code === "id.unknown");
}

export const wantsFixes = computed(() => !!proof.value && mayHaveFixes(proof.value));
/** Nothing until they have been found. */
export const fixes = computed(() =>
  found.value?.text === text.value && !isChecking.value ? found.value.fixes : undefined,
);
export const previewed = computed(() =>
  state.shownPane.value === "proof" && chosen.value && fixes.value?.includes(chosen.value) ? chosen.value : undefined,
);

/** One search runs at a time. Its result wakes the caller, which starts another if the sheet has changed since. */
async function search(written: string) {
  if (isSearching) return;
  isSearching = true;
  let previews: Preview[] = [];
  try {
    previews = await findFixes(written);
  } finally {
    isSearching = false;
    found.value = { text: written, fixes: previews };
  }
}

/** For an effect. It gives the function that calls the search off. */
export function searchAfterPause(): (() => void) | undefined {
  const written = text.value;
  if (found.value?.text === written || isChecking.value || !wantsFixes.value) return undefined;
  const timer = setTimeout(() => attempt("The search for fixes failed.", () => search(written)), pause);
  return () => clearTimeout(timer);
}

function lookAtChange({ squares }: Preview) {
  const square = squares.findLast(({ change }) => change !== "remove") ?? squares[0];
  if (square) state.lookAt(square);
}

export function togglePreview(fix: Preview): void {
  chosen.value = previewed.value === fix ? undefined : fix;
  state.routeStep.value = undefined;
  if (chosen.value) lookAtChange(fix);
}

export function endPreview(): void {
  chosen.value = undefined;
}

export function applyFix(fix: Preview): void {
  if (!fixes.value?.includes(fix)) return;
  lookAtChange(fix);
  editText(fix.sheet);
  offer("The fix is made.", { label: "Undo", run: undo });
}
