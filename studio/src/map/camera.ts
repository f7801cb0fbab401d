import { signal } from "@preact/signals";
import { plus, type Size, type Square } from "../core/geometry";
import { isOpen, type SceneFloor } from "../core/scene";
import { fitted, revealing, zoomed, type Box, type View } from "./view";

function boundsOf(floor: SceneFloor): Box {
  let [left, top, right, bottom] = [floor.width, floor.height, -1, -1];
  for (let y = 0; y < floor.height; y++) {
    for (let x = 0; x < floor.width; x++) {
      if (!isOpen(floor, { x, y })) continue;
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), y];
    }
  }
  if (right < 0) return { ...plus({ x: 0, y: 0 }, floor.origin), width: floor.width, height: floor.height };
  return { ...plus({ x: left, y: top }, floor.origin), width: right - left + 1, height: bottom - top + 1 };
}

/** What a map shows of the board. It outlives the map, so that a screen comes back as it was left. */
export class Camera {
  readonly view = signal<View>({ x: 0, y: 0, scale: 24 });
  readonly screen = signal<Size>({ width: 0, height: 0 });
  /** Until the view is moved, a screen that changes size is fitted again. */
  #fit: { box: Box; view: View } | undefined;

  /** It is kept in sight when the screen shrinks, as it does when a drawer opens. */
  #revealed: Square | undefined;

  fit(floor: SceneFloor | undefined): void {
    if (floor) this.fitBox(boundsOf(floor));
  }

  fitBox(box: Box): void {
    this.#revealed = undefined;
    this.#show(box);
  }

  resize(screen: Size): void {
    this.screen.value = screen;
    if (this.#fit?.view === this.view.peek()) this.#show(this.#fit.box);
    else if (this.#revealed) this.reveal(this.#revealed);
  }

  zoom(factor: number): void {
    this.view.value = zoomed(this.view.value, factor);
  }

  reveal(square: Square): void {
    this.#revealed = square;
    const [before, after] = [this.view.peek(), revealing(this.view.peek(), this.screen.peek(), square)];
    if (before.x !== after.x || before.y !== after.y) this.view.value = after;
  }

  /** Keeps the view still, as it must be once something is drawn outside what was fitted. */
  hold(): void {
    this.#fit = this.#revealed = undefined;
  }

  #show(box: Box) {
    this.#fit = { box, view: (this.view.value = fitted(box, this.screen.peek())) };
  }
}
