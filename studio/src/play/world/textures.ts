/** Every surface is computed, so the page carries no pictures. A tile is 3 m wide. */
import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from "three";
import { hash, mix, noise, smoothstep } from "./noise";

/** For a point of the tile: how far it is from the nearest joint, in tiles, and a number for its stone. */
type Bond = (u: number, v: number) => [gap: number, stone: number];

export interface Pattern {
  bond: Bond;
  /** How wide a stone's worn edge is, in tiles. */
  bevel: number;
  roughness: number;
  /** How dark the joints are. */
  grout: number;
  size: number;
}

function courses(columns: number, rows: number, unevenness: number): Bond {
  return (u, v) => {
    const row = Math.floor(v * rows + rows) % rows;
    const along = (u + 1) * columns + (unevenness > 0 ? row / 2 + hash(row) * unevenness : 0);
    const joint = (column: number) => column + (hash(column % columns, row) - 0.5) * unevenness;
    let column = Math.floor(along);
    if (along < joint(column)) column--;
    else if (along > joint(column + 1)) column++;
    const up = (v * rows + rows) % 1;
    const [wide, high] = [
      Math.min(along - joint(column), joint(column + 1) - along) / columns,
      Math.min(up, 1 - up) / rows,
    ];
    return [Math.min(wide, high) - Math.max(0.012 - Math.abs(wide - high), 0) * 0.3, hash(column % columns, row, 7)];
  };
}

function cells(columns: number, rows: number): Bond {
  return (u, v) => {
    const [x, y] = [(u + 1) * columns, (v + 1) * rows];
    let [nearest, second, stone] = [9, 9, 0];
    for (let index = 0; index < 9; index++) {
      const column = Math.floor(x) + (index % 3) - 1;
      const row = Math.floor(y) + Math.floor(index / 3) - 1;
      const across = column + 0.15 + 0.7 * hash(column % columns, row % rows) - x;
      const down = row + 0.15 + 0.7 * hash(column % columns, row % rows, 1) - y;
      const distance = Math.sqrt(across * across + down * down);
      second = Math.min(second, Math.max(distance, nearest));
      if (distance < nearest) [nearest, stone] = [distance, hash(column % columns, row % rows, 2)];
    }
    return [(second - nearest) / (columns + rows), stone];
  };
}

const cut = { bevel: 0.012, roughness: 1, grout: 0.62, size: 512 };

export const patterns = {
  ashlar: { ...cut, bond: courses(4, 7, 0.5) },
  brick: { ...cut, bond: courses(7, 15, 0.15), bevel: 0.008 },
  slabs: { ...cut, bond: courses(3, 4, 0.35), roughness: 0.55, grout: 0.4 },
  flags: { ...cut, bond: courses(3, 3, 0.55), roughness: 0.8 },
  tiles: { ...cut, bond: courses(4, 4, 0), roughness: 0.6, bevel: 0.009 },
  basalt: { ...cut, bond: cells(5, 3), bevel: 0.016 },
  rubble: { ...cut, bond: cells(5, 8), bevel: 0.026 },
  cobbles: { ...cut, bond: cells(6, 6), bevel: 0.022 },
  crag: { ...cut, bond: cells(2, 3), bevel: 0.03, roughness: 2.6, grout: 0.3 },
  earth: { ...cut, bond: () => [1, 0.6], roughness: 2.4 },
  rime: { ...cut, bond: cells(3, 3), bevel: 0.006, roughness: 0.25, grout: -0.9, size: 256 },
  ripples: { bond: cells(3, 3), bevel: 0.1, roughness: 1.2, grout: 0.9, size: 256 },
  grain: { bond: () => [1, 0.5], bevel: 1, roughness: 1, grout: 0, size: 256 },
} satisfies Record<string, Pattern>;

/** Red and green hold the slope, blue the shade, and alpha where moss, frost or embers would be. */
function pixelsOf({ bond, bevel, roughness, grout, size }: Pattern): Uint8Array {
  const heights = new Float32Array(size * size);
  const pixels = new Uint8Array(4 * size * size);
  for (let index = 0; index < size * size; index++) {
    const [u, v] = [(index % size) / size, Math.floor(index / size) / size];
    const octave = (period: number) => noise(u * period, v * period, period, period) - 0.5;
    const [broad, middling, fine, grit] = [octave(8), octave(32), octave(64), hash(index) - 0.5];
    const [gap, stone] = bond(u + broad * 0.007 + middling * 0.004, v - broad * 0.006 + fine * 0.003);
    const face = smoothstep(0.001, bevel, gap);
    const wear = broad * 0.9 + middling * 0.3 + fine * 0.16 + grit * 0.035;
    heights[index] = face * mix(0.6, 1, stone) * Math.max(0.8, bevel * 40) + wear * roughness * 0.7;
    const shade = mix(1 - grout, mix(0.72, 1.2, stone), smoothstep(0, 0.7, face)) * (1 + wear * 0.4 + grit * 0.09);
    pixels[4 * index + 2] = Math.min(255, shade * 160);
    pixels[4 * index + 3] = 255 * Math.min(1, Math.max(0, 0.6 * (1 - smoothstep(0, 0.016, gap)) + 0.2 + wear * 0.35));
  }
  const heightAt = (x: number, y: number) => heights[(y & (size - 1)) * size + (x & (size - 1))] ?? 0;
  const encoded = (slope: number) => 127.5 + 127 * Math.tanh((slope * size) / 200);
  for (let index = 0; index < size * size; index++) {
    const [x, y] = [index % size, Math.floor(index / size)];
    pixels[4 * index] = encoded(heightAt(x - 1, y) - heightAt(x + 1, y));
    pixels[4 * index + 1] = encoded(heightAt(x, y - 1) - heightAt(x, y + 1));
  }
  return pixels;
}

const made = new Map<Pattern, DataTexture>();

export function textureOf(pattern: Pattern): DataTexture {
  const known = made.get(pattern);
  if (known) return known;
  const texture = new DataTexture(pixelsOf(pattern), pattern.size, pattern.size);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.needsUpdate = true;
  made.set(pattern, texture);
  return texture;
}
