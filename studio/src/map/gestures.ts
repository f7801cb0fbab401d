/** Turns pointers into taps, strokes, pans and pinches. */
import type { Signal } from "@preact/signals";
import { minus, plus, type Size } from "../core/geometry";
import { panned, toBoard, zoomed, type Point, type View } from "./view";

export interface Stroke {
  move(point: Point): void;
  end?(): void;
  /** A second finger came down, so it was the start of a pinch. */
  cancel?(): void;
}

/** Every point is on the board. */
export interface MapHandlers {
  tap?: (point: Point) => void;
  /** Without a stroke, the drag pans. */
  drag?: (from: Point, isTouch: boolean) => Stroke | undefined;
  hover?: (point: Point | undefined) => void;
}

/** In pixels. A press that moves less is a tap. */
const slop = 7;

export class Gestures {
  readonly #pointers = new Map<number, Point>();
  /** Where a press began, for as long as it may yet be a tap. */
  #pressed: Point | undefined;
  #stroke: Stroke | undefined;

  constructor(
    readonly view: Signal<View>,
    readonly screen: Signal<Size>,
    public handlers: MapHandlers = {},
  ) {}

  readonly down = (event: PointerEvent): void => {
    const canvas = event.currentTarget as HTMLElement;
    canvas.focus({ preventScroll: true });
    canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, pixelOf(event));
    this.#stroke?.cancel?.();
    this.#stroke = undefined;
    this.#pressed = this.#pointers.size === 1 && event.button === 0 && !event.altKey ? pixelOf(event) : undefined;
  };

  readonly move = (event: PointerEvent): void => {
    const [before, now] = [this.#pointers.get(event.pointerId), pixelOf(event)];
    if (event.pointerType !== "touch") this.handlers.hover?.(this.#onBoard(now));
    if (!before) return;
    if (this.#pressed) {
      if (distance(this.#pressed, now) < slop) return;
      this.#stroke = this.handlers.drag?.(this.#onBoard(this.#pressed), event.pointerType === "touch");
      this.#pressed = undefined;
    }
    this.#pointers.set(event.pointerId, now);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (this.#stroke) this.#stroke.move(this.#onBoard(now));
    else if (other) this.#pinch(before, now, other);
    else this.view.value = panned(this.view.value, minus(now, before));
  };

  readonly up = (event: PointerEvent): void => {
    if (!this.#pointers.delete(event.pointerId)) return;
    if (event.type === "pointercancel") this.#stroke?.cancel?.();
    else if (this.#pressed) this.handlers.tap?.(this.#onBoard(this.#pressed));
    else this.#stroke?.end?.();
    this.#pressed = this.#stroke = undefined;
  };

  readonly leave = (): void => this.handlers.hover?.(undefined);

  readonly wheel = (event: WheelEvent): void => {
    event.preventDefault();
    // A trackpad's pinch comes as a wheel with Ctrl, in smaller steps.
    const turn = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30) * (event.ctrlKey ? 5 : 1);
    this.view.value = zoomed(this.view.value, Math.exp(-turn / 600), this.#onBoard(pixelOf(event)));
  };

  #pinch(before: Point, now: Point, other: Point) {
    const middle = (finger: Point) => ({ x: plus(finger, other).x / 2, y: plus(finger, other).y / 2 });
    const factor = Math.max(distance(now, other), 1) / Math.max(distance(before, other), 1);
    const scaled = zoomed(this.view.value, factor, this.#onBoard(middle(before)));
    this.view.value = panned(scaled, minus(middle(now), middle(before)));
  }

  #onBoard(pixel: Point): Point {
    return toBoard(this.view.value, this.screen.value, pixel);
  }
}

function pixelOf(event: MouseEvent): Point {
  return minus({ x: event.clientX, y: event.clientY }, (event.currentTarget as HTMLElement).getBoundingClientRect());
}

function distance(from: Point, to: Point): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}
