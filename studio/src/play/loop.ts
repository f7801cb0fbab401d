import { effect } from "@preact/signals";
import type { Controls } from "./game/controls";
import type { Session } from "./game/session";
import { settings } from "./game/settings";
import { sideOf } from "./game/sight";
import { isAfoot, squareOf } from "./game/state";
import { Ears } from "./sound/ears";
import { drawsInSoftware, View } from "./world/view";

/** In seconds. After a longer frame the game falls behind the wall clock, rather than run on unseen. */
const longestFrame = { live: 0.2, steps: 1 };
/** In seconds: how long doors, blocks and sparks go on moving after the party has stopped. */
const settlingTime = 1.7;

function isStirring({ isBusy, isStepping, toward, timeline: { state } }: Session): boolean {
  if (isBusy.peek() || isStepping) return isBusy.peek();
  const isAstir = state.monsters?.some(({ stance }) => stance === "alert" || stance === "returning") ?? false;
  return (
    isAstir ||
    state.sliding !== null ||
    toward.x !== 0 ||
    toward.y !== 0 ||
    state.traps.some(({ phase }) => /rising|falling/.test(phase))
  );
}

/**
 * Runs a game in `frame`, until what it returns is called. Throws where there is no WebGL. The party's place is kept
 * in the frame's `data-` attributes, for whatever drives the page.
 */
export function runGame(frame: HTMLElement, canvas: HTMLCanvasElement, controls: Controls): () => void {
  const { session } = controls;
  const [view, ears, listening] = [new View(canvas, session), new Ears(session), new AbortController()];
  let [request, before, isStale, heading, restless] = [0, performance.now(), true, session.heading, 0];

  function advance(now: number) {
    request = requestAnimationFrame(advance);
    const seconds = Math.min(Math.max(now - before, 0) / 1000, longestFrame[session.isStepping ? "steps" : "live"]);
    const isCovered = document.querySelector("dialog[open]") !== null;
    const isRunning = session.hasBegun.peek() && !isCovered;
    before = now;
    if (isRunning) {
      controls.update(seconds);
      session.tick(seconds * 1000);
    }
    const { timeline } = session;
    const isStill = isCovered || !isAfoot(timeline.state);
    if (isRunning && (isStirring(session) || session.heading !== heading)) restless = settlingTime;
    // Without a graphics card, flames that flicker while the player thinks would slow every button.
    const isResting = isStill || (restless <= 0 && drawsInSoftware() && settings.peek().picture !== "sharp");
    if (isStale || !isResting) view.draw(isStill ? 0 : seconds, isResting && !isStill);
    [heading, isStale, restless] = [session.heading, !isResting, restless - seconds];
    ears.listen(view.eye.walked, isStill || !isRunning);
    // Stairs and teleporters are taken in the dark.
    canvas.style.opacity = timeline.isInTransit || timeline.command === "camp" ? "0" : "";
    if (isCovered) controls.letGo();
    if (isCovered && document.pointerLockElement) document.exitPointerLock();
    const { x, y } = squareOf(timeline.state);
    const place = {
      at: `${session.level.floor.number},${x},${y}`,
      facing: sideOf(session.turningTo ?? session.heading),
    };
    for (const [name, value] of Object.entries(place)) if (frame.dataset[name] !== value) frame.dataset[name] = value;
  }

  const resizes = new ResizeObserver(() => (isStale = true));
  const stops = [
    session.listen((event) => {
      view.hear(event);
      restless = settlingTime;
    }),
    session.listen((event) => ears.hear(event)),
    effect(() => void (isStale = Boolean(settings.value))),
  ];
  document.addEventListener("visibilitychange", () => ears.hush(), { signal: listening.signal });
  resizes.observe(canvas);
  request = requestAnimationFrame(advance);
  return () => {
    cancelAnimationFrame(request);
    listening.abort();
    resizes.disconnect();
    for (const stop of stops) stop();
    ears.hush();
    view.dispose();
  };
}
