import { useEffect, useMemo, useRef } from "preact/hooks";
import { indexOf, sides, step, type Size, type Square } from "../../core/geometry";
import { has, type SceneFloor, type Sprite } from "../../core/scene";
import { Camera } from "../../map/camera";
import { Gestures } from "../../map/gestures";
import { paintGround } from "../../map/ground";
import { colours, lineThrough, Pen } from "../../map/pen";
import { paintThings } from "../../map/things";
import { centreOf, windowOf, type View } from "../../map/view";
import { counted } from "../../ui/words";
import type { Session } from "../game/session";
import { vectorOf } from "../game/sight";
import { cratesIn, type GameState } from "../game/state";

/** A trap is put on the map once it has been sprung. */
function foundTraps({ level, sprung }: Session, { traps }: GameState) {
  return traps.filter(({ x, y }) => sprung.has(`${level.floor.number} ${x},${y}`));
}

/** What has been seen, as it now stands. */
function knownFloor(session: Session, state: GameState): SceneFloor {
  const { level, seen } = session;
  const { floor } = level;
  const heights = Array<string>(floor.width * floor.height).fill("#");
  const [terrain, room] = [Array<number>(heights.length).fill(0), Array<number>(heights.length).fill(0)];
  for (const index of seen) {
    const square = level.squareAt(index);
    heights[index] = String(level.heightAt(square));
    terrain[index] = level.terrainAt(square) ? (floor.terrain[index] ?? 0) : 0;
    room[index] = floor.room[index] ?? 0;
  }
  const taken = new Set(state.things.filter(({ done }) => done).map(({ thing }) => thing));
  const unknown = new Set(state.traps.map(({ thing }) => thing));
  for (const { thing } of foundTraps(session, state)) unknown.delete(thing);
  const isSeen = (square: Square) => seen.has(indexOf(floor, square));
  const sprites = floor.sprites.flatMap((sprite): Sprite[] => {
    if (!isSeen(sprite) && !(sprite.side && isSeen(step(sprite, sprite.side)))) return [];
    if (level.isSecret(sprite)) return [{ ...sprite, symbol: "wall", is_door: false, badges: [] }];
    const isGone =
      has(sprite, "ambient", "creature", "pushable", "crate") ||
      sprite.symbol === "trigger" ||
      unknown.has(sprite.thing) ||
      (has(sprite, "held", "loot") && taken.has(sprite.thing));
    return isGone ? [] : [sprite];
  });
  const cliffs = floor.cliffs.filter(([x, y, side]) => isSeen({ x, y }) && isSeen(step({ x, y }, side)));
  return { ...floor, heights: heights.join(""), cliffs, terrain, room, sprites };
}

/** Where the known ground goes on into the unknown, the wall that the map would draw is broken. */
function paintFrontier(pen: Pen, { level, seen }: Session) {
  for (const index of seen) {
    const square = level.squareAt(index);
    for (const side of pen.sees(square) ? sides : []) {
      if (seen.has(indexOf(level.floor, step(square, side))) || level.hasWall(square, side)) continue;
      const stub = (from: number, to: number) =>
        lineThrough([step(centreOf(square), side, from), step(centreOf(square), side, to)]);
      pen.stroke(stub(0.42, 0.85), "#b3a78e", 0.87, [], "butt");
      pen.stroke(stub(0.84, 1.15), "#5f5648", 0.87, [], "butt");
    }
  }
}

function paintLife(pen: Pen, session: Session, state: GameState) {
  const { level, seen, position, heading } = session;
  const hint = session.hint.peek();
  if (hint?.floor === level.floor.number && hint.x !== undefined && hint.y !== undefined) {
    pen.stroke(lineThrough((hint.path ?? []).map(([x, y]) => centreOf({ x, y }))), colours.route, 0.26, [0.05, 0.45]);
    pen.tag("?", centreOf({ x: hint.x, y: hint.y }), pen.atLeast(14, 0.7), colours.route);
  }
  const blocks = state.puzzles?.flatMap((puzzle) => (puzzle.solved ? [] : puzzle.blocks)) ?? [];
  for (const block of blocks)
    if (seen.has(indexOf(level.floor, block))) pen.figure("block", centreOf(block), colours.ink);
  for (const crate of cratesIn(state))
    if (seen.has(indexOf(level.floor, crate))) pen.figure("crate", centreOf(crate), colours.ink);
  for (const monster of state.monsters ?? []) {
    const living = monster.boss ? "boss" : monster.hostile ? "monster" : "npc";
    const figure = monster.stance === "dead" ? monster.to_pick_up && "key" : living;
    if (figure && seen.has(indexOf(level.floor, monster))) pen.figure(figure, centreOf(monster), colours.amber);
  }
  const size = pen.atLeast(7, 0.45);
  const point = (turn: number, reach: number) => {
    const { x, y } = vectorOf(heading + turn);
    return { x: position.x + x * reach * size, y: position.y + y * reach * size };
  };
  const arrow = lineThrough([point(0, 1.1), point(2.45, 1), point(Math.PI, 0.35), point(-2.45, 1), point(0, 1.1)]);
  pen.stroke(arrow, "#ffffff", size * 0.4);
  pen.fill(arrow, colours.danger);
}

/** Keeps a canvas drawn, from the view that `viewOf` gives for its size. */
function useMap(session: Session, viewOf: (size: Size, floor: SceneFloor) => View) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    let known: { key: string; floor: SceneFloor } | undefined;
    let drawn = "";
    const draw = () => {
      const [context, state] = [canvas.current?.getContext("2d", { willReadFrequently: true }), session.timeline.state];
      if (!context?.canvas.clientWidth) return;
      const size = { width: context.canvas.clientWidth, height: context.canvas.clientHeight };
      const key = [
        session.shape,
        session.seen.size,
        session.sprung.size,
        state.things.filter(({ done }) => done).length,
      ].join();
      if (known?.key !== key) known = { key, floor: knownFloor(session, state) };
      const view = viewOf(size, known.floor);
      const monsters = state.monsters?.map(({ x, y, stance }) => [x, y, stance]);
      const shown = JSON.stringify([
        key,
        view,
        size,
        session.position,
        session.heading,
        session.hint.peek(),
        state.puzzles,
        state.crates,
        monsters,
      ]);
      if (shown === drawn) return;
      drawn = shown;
      const density = Math.min(devicePixelRatio, 2);
      Object.assign(context.canvas, { width: size.width * density, height: size.height * density });
      context.translate((size.width * density) / 2, (size.height * density) / 2);
      context.scale(view.scale * density, view.scale * density);
      context.translate(-view.x, -view.y);
      const pen = new Pen(context, view.scale, windowOf(view, size));
      paintGround(pen, known.floor);
      paintFrontier(pen, session);
      paintThings(pen, known.floor);
      paintLife(pen, session, state);
    };
    draw();
    const timer = setInterval(draw, 40);
    return () => clearInterval(timer);
  }, [session]);
  return canvas;
}

export function Minimap({ session, onClick }: { session: Session; onClick: () => void }) {
  // Too small for the names of rooms, or for badges.
  const canvas = useMap(session, ({ width }) => ({ ...session.position, scale: Math.min(width / 11, 11.9) }));
  return (
    <button type="button" class="minimap glass" aria-label="Map" title="Map (M)" onClick={onClick}>
      <canvas ref={canvas} />
    </button>
  );
}

/** The whole floor, to pan and pinch. */
export function Automap({ session }: { session: Session }) {
  const camera = useMemo(() => new Camera(), []);
  const { down, move, up, wheel } = useMemo(() => new Gestures(camera.view, camera.screen), [camera]);
  const canvas = useMap(session, (size, floor) => {
    if (camera.screen.peek().width !== size.width) {
      camera.resize(size);
      camera.fit(floor);
    }
    return camera.view.peek();
  });
  const traps = foundTraps(session, session.timeline.state).length;
  return (
    <canvas
      ref={canvas}
      class="automap"
      role="img"
      aria-label={`${session.seen.size} squares explored, ${counted(traps, "trap")} found`}
      onPointerDown={down}
      onPointerMove={move}
      onPointerUp={up}
      onPointerCancel={up}
      onWheel={wheel}
    />
  );
}
