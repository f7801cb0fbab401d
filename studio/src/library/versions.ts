/** A dungeon's history is a list of patches, each of which leads from one text back to the one before. */

export interface Patch {
  /** When the earlier text was written. */
  time: number;
  /** The part of the later text that differs, and what stood there before. */
  start: number;
  end: number;
  before: string;
}

/** In milliseconds. Keystrokes that follow each other sooner are shown as one version. */
const pause = 1500;

export function patchBetween(earlier: string, later: string, time: number): Patch {
  const shorter = Math.min(earlier.length, later.length);
  let [head, tail] = [0, 0];
  while (head < shorter && earlier[head] === later[head]) head++;
  while (head + tail < shorter && earlier.at(-1 - tail) === later.at(-1 - tail)) tail++;
  return { time, start: head, end: later.length - tail, before: earlier.slice(head, earlier.length - tail) };
}

/** The text as it was before the first of these patches. */
export function textBefore(patches: Patch[], latest: string): string {
  return patches.reduceRight((text, { start, end, before }) => text.slice(0, start) + before + text.slice(end), latest);
}

const isKeystroke = ({ start, end, before }: Patch) => end - start + before.length === 1;

/** The indexes of the patches that lead back to a version worth showing: not one from the middle of a word. */
export function milestones(patches: Patch[], latestTime: number): number[] {
  return patches.flatMap((patch, index) => {
    const previous = patches[index - 1];
    const stood = (patches[index + 1]?.time ?? latestTime) - patch.time;
    return previous && isKeystroke(previous) && isKeystroke(patch) && stood < pause ? [] : [index];
  });
}
