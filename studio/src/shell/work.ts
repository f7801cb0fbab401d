/**
 * The dungeon in hand: its history, and what the core makes of it.
 *
 * Typing changes its text, and the map changes its draft. The core then supplies the other form. An edit that needs a
 * form which has not come yet waits its turn, so none is dropped.
 */
import { batch, computed, signal } from "@preact/signals";
import { core, createCore } from "../core/client";
import type { Draft } from "../core/draft";
import type { Scene } from "../core/scene";
import type { Proof } from "../core/service";
import { merged } from "./merge";
import { attempt, complain, tell } from "./messages";

interface Version {
  text?: string;
  draft?: Draft;
  /** For an edit on the map: the text that is changed in place to hold its draft. */
  base?: string;
  /** It has every form that it will ever have. */
  isComplete?: boolean;
}

/** It gives the changed draft, or the reason why the change cannot be made. */
export type Change = (draft: Draft) => Draft | string;

const mostUndos = 200;
/** In states. It keeps every edit quick; `proveFully` lifts it. */
const quickBudget = 50_000;

/** Turns texts into drafts and scenes, and drafts into texts, in a worker that no proof holds up. */
const scribe = createCore();
const prover = createCore();

const past = signal<Version[]>([]);
const future = signal<Version[]>([]);
let present: Version = { text: "", isComplete: true };
/** The gesture that made `present`, and what could be redone before it began. */
let latest: { gesture: unknown; future: Version[] } | undefined;
let waiting: (() => void)[] = [];
let completing: Promise<void> | undefined;
let reviewing: Promise<void> | undefined;
/** The newest version whose review has not begun. */
let unreviewed: Version | undefined;
let loads = 0;
/** A dungeon has been loaded, and not yet shown. */
let isFresh = false;

/** Nothing while the text has a fault that the map could not hold, or is a mission graph. */
export const draft = signal<Draft | undefined>(undefined);
export const text = signal("");
/** The last that could be drawn. */
export const scene = signal<Scene | undefined>(undefined);
export const proof = signal<Proof | undefined>(undefined);
/** An edit has been made that `text` does not have yet. */
export const isWriting = signal(false);
export const isChecking = signal(false);
/** It changes when another dungeon takes the place of this one, as soon as it can be drawn. */
export const replacements = signal(0);

export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

/** For the benchmark, and the browser's profiler: the time from an edit to its verdict. */
let checkStarted: number | undefined;
isChecking.subscribe((isBusy) => {
  performance.clearMeasures("check");
  if (checkStarted !== undefined) performance.measure("check", { start: checkStarted });
  checkStarted = isBusy ? performance.now() : undefined;
});

function withOriginsOf<Read extends Draft | Scene>(
  before: Draft | undefined,
  read: Read | undefined,
): Read | undefined {
  return (
    read && {
      ...read,
      floors: read.floors.map((floor, index) => ({ ...floor, origin: before?.floors[index]?.origin })),
    }
  );
}

async function complete(version: Version) {
  if (version.text !== undefined) {
    const read = await scribe.readDraft(version.text).catch(() => undefined);
    version.draft = withOriginsOf(draft.value, read);
  } else if (version.draft) {
    const { text: written, mended, notes } = await scribe.writeDraft(version.base ?? "", version.draft);
    version.text = written;
    version.draft = withOriginsOf(version.draft, mended) ?? version.draft;
    if (notes.length > 0) tell(notes.join(" "));
  }
  version.isComplete = true;
}

/** Takes back an edit that no sheet can hold. */
function discard(version: Version, error: unknown) {
  past.value = past.value.filter((each) => each !== version);
  future.value = future.value.filter((each) => each !== version);
  if (version !== present) return;
  present = past.value.at(-1) ?? { text: version.base };
  past.value = past.value.slice(0, -1);
  latest = undefined;
  complain("That edit could not be made.")(error);
}

const isIncomplete = () => !present.isComplete;

async function completeUntilCurrent() {
  while (isIncomplete()) {
    const [version, loaded] = [present, loads];
    await complete(version).catch((error: unknown) => discard(version, error));
    batch(() => {
      while (present.isComplete && waiting.length > 0) waiting.shift()?.();
      publish();
    });
    // A long stroke is drawn as it goes, so a version that it has left behind is still worth a review.
    if (present.isComplete) check(present);
    else if (version.isComplete && loaded === loads) check(version);
  }
  completing = undefined;
}

async function review(version: Version) {
  const loaded = loads;
  const written = version.text ?? "";
  const [drawn, found] = await Promise.all([scribe.draw(written), core.prove(written, quickBudget)]);
  if (loaded !== loads) return;
  batch(() => {
    if (drawn ?? found.verdict !== "invalid") scene.value = withOriginsOf(version.draft, drawn);
    proof.value = found;
    if (isFresh) replacements.value++;
    isFresh = false;
  });
}

/** One review runs at a time, and the next takes whatever is newest by then. */
async function reviewUntilCurrent() {
  try {
    for (let version = unreviewed; version; version = unreviewed) {
      unreviewed = undefined;
      await review(version);
    }
  } catch (error) {
    // The last verdict was for another version.
    proof.value = undefined;
    throw error;
  } finally {
    reviewing = undefined;
    isChecking.value = !present.isComplete;
  }
}

function check(version: Version) {
  unreviewed = version;
  isChecking.value = true;
  if (reviewing) return;
  const started = (reviewing = reviewUntilCurrent());
  attempt("That edit could not be checked. Undo takes it back.", () => started);
}

function publish() {
  isWriting.value = waiting.length > 0 || present.text === undefined;
  if (present.draft ?? present.isComplete) draft.value = present.draft;
  if (present.text !== undefined && waiting.length === 0) text.value = present.text;
}

/** Does it now if it can, and otherwise in its turn, once the present version is complete. */
function inTurn(canStart: boolean, action: () => void) {
  const before = present;
  batch(() => {
    if (waiting.length === 0 && (canStart || present.isComplete)) action();
    else waiting.push(action);
    publish();
    if (present !== before) isChecking.value = true;
  });
  if (present === before) return;
  if (present.isComplete) check(present);
  else completing ??= completeUntilCurrent();
}

const continues = (gesture: unknown) => gesture !== undefined && gesture === latest?.gesture;

/** Changes that share a `gesture`, such as one stroke of a brush, are undone as one. */
function commit(version: Version, gesture: unknown) {
  if (!continues(gesture)) {
    latest = { gesture, future: future.value };
    past.value = [...past.value, present].slice(-mostUndos);
    future.value = [];
  }
  present = version;
}

function apply(change: Change, gesture: unknown, refuse: (reason: string) => void) {
  const changed = present.draft ? change(present.draft) : "Mend the sheet's text to draw again.";
  if (typeof changed === "string") refuse(changed);
  else if (changed !== present.draft)
    commit({ draft: changed, base: (continues(gesture) ? present.base : present.text) ?? present.base }, gesture);
}

function takeBack(gesture: unknown) {
  if (!latest || !continues(gesture)) return;
  present = past.value.at(-1) ?? present;
  past.value = past.value.slice(0, -1);
  future.value = latest.future;
  latest = undefined;
}

export function edit(change: Change, gesture?: unknown): void {
  inTurn(!!present.draft, () => apply(change, gesture, tell));
}

/** Takes the place of what the gesture has done so far, as each keystroke in a field does. */
export function amend(change: Change, gesture: unknown, refuse: (reason: string) => void = tell): void {
  inTurn(!!present.draft, () => {
    takeBack(gesture);
    apply(change, gesture, refuse);
  });
}

/** Takes back a gesture that turned out to be the start of another. */
export function abandon(gesture: unknown): void {
  inTurn(true, () => takeBack(gesture));
}

/** The typing was done on `text`, which may lack an edit on the map that is still being written. */
export function editText(typed: string, gesture?: unknown): void {
  const seen = text.peek();
  batch(() => {
    text.value = typed;
    inTurn(present.text !== undefined, () => commit({ text: merged(typed, seen, present.text ?? seen) }, gesture));
  });
}

function travel(from: typeof past, to: typeof past) {
  inTurn(true, () => {
    const version = from.value.at(-1);
    if (!version) return;
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, present];
    latest = undefined;
    present = version;
  });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** In a worker of its own, so that editing can go on. */
export async function proveFully(): Promise<void> {
  const written = await settledText();
  const version = present;
  const found = await prover.prove(written);
  if (version === present && !reviewing) proof.value = found;
}

/** In that worker too, so that no check of an edit waits for it. */
export const findFixes = (written: string) => prover.fix(written);

/** The draft, with every edit so far in it. It does not wait for the proof. */
export async function settledDraft(): Promise<Draft | undefined> {
  while (completing) await completing;
  return draft.value;
}

/** The sheet, with every edit so far in it, once it has been drawn and checked. */
export async function settledText(): Promise<string> {
  while (completing ?? reviewing) await (completing ?? reviewing);
  return text.value;
}

/** Another dungeon takes the place of this one, with a history of its own. `text` changes at once. */
export async function load(written: string, { keepsView = false } = {}): Promise<void> {
  loads++;
  isFresh ||= !keepsView;
  [latest, unreviewed, waiting] = [undefined, undefined, []];
  inTurn(true, () => {
    [past.value, future.value] = [[], []];
    if (!keepsView) draft.value = scene.value = undefined;
    present = { text: written };
  });
  await settledText().catch(() => undefined);
}
