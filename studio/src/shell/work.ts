/** The dungeon in hand: its history, and what the core makes of it. */
import { batch, computed, signal } from "@preact/signals";
import { core, createCore } from "../core/client";
import type { Draft } from "../core/draft";
import type { Scene } from "../core/scene";
import type { Proof, Review } from "../core/service";
import { attempt } from "./messages";

/** An edit gives a draft or a text, and the core then supplies the other. */
interface Version {
  draft?: Draft;
  text?: string;
}

const mostUndos = 200;
/** In states. It keeps every edit quick; `proveFully` lifts it. */
const quickBudget = 50_000;

const prover = createCore();

const past = signal<Version[]>([]);
const future = signal<Version[]>([]);
let present: Version = {};
let lastGesture: unknown;
let reviewing: Promise<void> | undefined;
/** A dungeon has been loaded, and not yet shown. */
let isFresh = false;

/** Nothing while the text has a fault that the map could not hold, or is a mission graph. */
export const draft = signal<Draft | undefined>(undefined);
export const text = signal("");
/** The last that could be drawn. */
export const scene = signal<Scene | undefined>(undefined);
export const proof = signal<Proof | undefined>(undefined);
export const isChecking = signal(false);
/** It changes when another dungeon takes the place of this one, as soon as it can be drawn. */
export const replacements = signal(0);

export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);
export const title = computed(() => scene.value?.name || "Untitled dungeon");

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

function show(version: Version, review: Review) {
  version.text = review.text;
  version.draft ??= withOriginsOf(draft.value, review.draft);
  batch(() => {
    if (review.scene ?? review.proof.verdict !== "invalid") scene.value = withOriginsOf(version.draft, review.scene);
    proof.value = review.proof;
    if (version !== present) return;
    if (isFresh) replacements.value++;
    isFresh = false;
    draft.value = version.draft;
    text.value = review.text;
  });
}

/** One review runs at a time, and the next takes whatever is newest by then. */
async function reviewUntilCurrent() {
  isChecking.value = true;
  try {
    for (let version: Version | undefined; version !== present;) {
      version = present;
      const started = performance.now();
      const { draft: edited, text: written } = version;
      show(
        version,
        await (written === undefined && edited
          ? core.reviewDraft(text.peek(), edited, quickBudget)
          : core.reviewText(written ?? "", quickBudget)),
      );
      performance.clearMeasures("check");
      performance.measure("check", { start: started });
    }
  } catch (error) {
    // The last verdict was for another version.
    proof.value = undefined;
    throw error;
  } finally {
    reviewing = undefined;
    isChecking.value = false;
  }
}

function check() {
  if (reviewing) return;
  const started = (reviewing = reviewUntilCurrent());
  attempt("That edit could not be checked. Undo takes it back.", () => started);
}

function moveTo(version: Version) {
  present = version;
  batch(() => {
    if (version.draft) draft.value = version.draft;
    if (version.text !== undefined) text.value = version.text;
    check();
  });
}

/** Changes that share a `gesture`, such as one stroke of a brush, are undone as one. */
function commit(version: Version, gesture?: unknown) {
  if (gesture === undefined || gesture !== lastGesture) past.value = [...past.value, present].slice(-mostUndos);
  lastGesture = gesture;
  future.value = [];
  moveTo(version);
}

export function edit(change: (draft: Draft) => Draft, gesture?: unknown): void {
  const changed = present.draft && change(present.draft);
  if (!changed || changed === present.draft) return;
  commit({ draft: changed }, gesture);
}

export function editText(written: string, gesture?: unknown): void {
  commit({ text: written }, gesture);
}

function travel(from: typeof past, to: typeof past) {
  const version = from.value.at(-1);
  if (!version) return;
  from.value = from.value.slice(0, -1);
  to.value = [...to.value, present];
  lastGesture = undefined;
  moveTo(version);
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** Takes back a gesture that turned out to be the start of another. */
export function abandon(gesture: unknown): void {
  if (gesture !== lastGesture) return;
  undo();
  future.value = [];
}

/** In a worker of its own, so that editing can go on. */
export async function proveFully(): Promise<void> {
  const written = await settledText();
  const version = present;
  const review = await prover.reviewText(written);
  if (version === present && !reviewing) proof.value = review.proof;
}

/** The sheet, with every edit so far in it. */
export async function settledText(): Promise<string> {
  await reviewing;
  return text.value;
}

/** Another dungeon takes the place of this one, with a history of its own. `text` changes at once. */
export async function load(written: string): Promise<void> {
  isFresh = true;
  lastGesture = undefined;
  batch(() => {
    [past.value, future.value] = [[], []];
    draft.value = scene.value = undefined;
    moveTo({ text: written });
  });
  await reviewing?.catch(() => undefined);
}
