/** From an edit on the map to its verdict: writing the sheet, reading it, the rules, the proof and the new map. */
import { expect } from "@playwright/test";
import { chooseTab, openStudio, test } from "../tests/studio";

const seeds = 10;
const editsForEach = 10;

/** Times are in microseconds. `tdur` is the time that its thread spent on a processor. */
interface TraceEvent {
  name: string;
  ph: string;
  pid: number;
  ts: number;
  dur?: number;
  tdur?: number;
}

/** Processor time is that of every task of the page and its worker that overlaps the check. Other programs do not swell it. */
function checksIn(trace: Buffer): { elapsed: number; processor: number }[] {
  const events = (JSON.parse(trace.toString()) as { traceEvents: TraceEvent[] }).traceEvents.sort(
    (left, right) => left.ts - right.ts,
  );
  const marks = (phase: string) => events.filter(({ name, ph }) => name === "check" && ph === phase);
  const ends = marks("e");
  return marks("b").map((start, index) => {
    const end = ends[index]?.ts ?? NaN;
    const tasks = events.filter(
      ({ name, pid, ts, dur = 0 }) => name === "RunTask" && pid === start.pid && ts < end && ts + dur > start.ts,
    );
    return { elapsed: end - start.ts, processor: tasks.reduce((sum, { tdur = 0 }) => sum + tdur, 0) };
  });
}

function spreadOf(times: number[]): string {
  const sorted = times.toSorted((left, right) => left - right);
  const at = (share: number) => ((sorted[Math.ceil(share * sorted.length) - 1] ?? NaN) / 1000).toFixed(0);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms`;
}

test("an edit to a default dungeon", async ({ browser, page, designer }) => {
  const checks = [];
  await openStudio(page);
  for (let seed = 1; seed <= seeds; seed++) {
    await chooseTab(page, "Generate");
    await page.getByLabel("Seed").fill(String(seed));
    await page.keyboard.press("Enter");
    await designer.press("Edit");
    await designer.take("Dig");
    await designer.press("Zoom out");
    await browser.startTracing(page, { categories: ["blink.user_timing", "disabled-by-default-devtools.timeline"] });
    for (let edit = 0; edit < editsForEach; edit++) {
      // The outer wall is always rock, and a gap in it breaks no rule, so the whole proof runs.
      await designer.tap([20 + edit, 0]);
      // Playwright's own locators would run in the page, and be counted.
      await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"), undefined, { polling: 50 });
    }
    checks.push(...checksIn(await browser.stopTracing()));
    await designer.expectVerdict("proven");
  }
  expect(checks).toHaveLength(seeds * editsForEach);
  console.log(`Elapsed: ${spreadOf(checks.map(({ elapsed }) => elapsed))}`);
  console.log(`Processor: ${spreadOf(checks.map(({ processor }) => processor))}`);
});
