/** Chance for looks alone: the same place always looks the same. */

/** From 0 to 1, for whole numbers. */
export function hash(x: number, y = 0, z = 0): number {
  let mixed = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(z + 1, 0x9e3779b1);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
}

/** Each call gives another number from `least` to `most`. */
export type Dice = (least?: number, most?: number) => number;

export function diceFor(x: number, y = 0): Dice {
  let count = 0;
  return (least = 0, most = 1) => least + (most - least) * hash(x, y, 1000 + count++);
}

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

export function smoothstep(from: number, to: number, value: number): number {
  const share = Math.min(Math.max((value - from) / (to - from), 0), 1);
  return share * share * (3 - 2 * share);
}

/** Smooth, from 0 to 1, and the same again after `period`, which is a power of two. */
export function noise(x: number, y: number, seed: number, period = 1 << 20): number {
  const [left, top, wrap] = [Math.floor(x), Math.floor(y), period - 1];
  const across = smoothstep(0, 1, x - left);
  const row = (at: number) => mix(hash(left & wrap, at & wrap, seed), hash((left + 1) & wrap, at & wrap, seed), across);
  return mix(row(top), row(top + 1), smoothstep(0, 1, y - top));
}

/** Moves a value toward a target by no more than `most`. */
export function approach(value: number, target: number, most: number): number {
  return Math.abs(target - value) <= most ? target : value + Math.sign(target - value) * most;
}
