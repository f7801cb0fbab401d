import {
  CustomBlending,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  OneFactor,
  OneMinusSrcAlphaFactor,
  PlaneGeometry,
  ShaderMaterial,
  Vector3,
  type Box3,
} from "three";
import type { Materials } from "./materials";
import { shaded, type Paint, type Triple } from "./model";
import { hash } from "./noise";
import { puffFragment, puffVertex } from "./shaders";

const mostPuffs = 1200;
const floatsEach = 10;

export interface Spray {
  count: number;
  /** In seconds. */
  life: number;
  /** How far a particle has gone at the end of its life: sideways at most, and up. */
  spread: number;
  rise: number;
  size: number;
  endSize?: number;
  /** Without it the particles shine, and hide nothing. */
  opacity?: number;
}

/**
 * Glows, flames, sparks, lights and clouds. They are asked for afresh each frame, and a particle's place follows from
 * the clock, so nothing has to be kept or cleared away.
 */
export class Effects {
  readonly mesh: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  readonly #puffs = new InstancedInterleavedBuffer(new Float32Array(mostPuffs * floatsEach), floatsEach);
  readonly #shared: Materials["shared"];
  #count = 0;
  #lights: { at: Vector3; colour: Paint; reach: number }[] = [];
  #clouds: { box: Box3; colour: Paint; density: number }[] = [];

  constructor({ shared }: Materials) {
    this.#shared = shared;
    const square = new PlaneGeometry();
    const geometry = new InstancedBufferGeometry();
    geometry.setIndex(square.index).setAttribute("position", square.getAttribute("position"));
    geometry.setAttribute("place", new InterleavedBufferAttribute(this.#puffs.setUsage(DynamicDrawUsage), 4, 0));
    geometry.setAttribute("tint", new InterleavedBufferAttribute(this.#puffs, 4, 4));
    geometry.setAttribute("form", new InterleavedBufferAttribute(this.#puffs, 2, 8));
    const material = new ShaderMaterial({
      uniforms: shared,
      vertexShader: puffVertex,
      fragmentShader: puffFragment,
      transparent: true,
      depthWrite: false,
      blending: CustomBlending,
      blendSrc: OneFactor,
      blendDst: OneMinusSrcAlphaFactor,
    });
    this.mesh = Object.assign(new Mesh(geometry, material), { frustumCulled: false, renderOrder: 1 });
  }

  get #clock(): number {
    return this.#shared.time.value;
  }

  glow(at: Triple, radius: number, colour: Paint, strength = 0.25): void {
    this.#puff(at, radius, shaded(colour, strength), 0, 1, 0);
  }

  spark(at: Triple, radius: number, colour: Paint, tallness = 1): void {
    this.#puff(at, radius, colour, 0, tallness, 1);
  }

  flame([x, y, z]: Triple, size: number, colour: Paint): void {
    const seed = Math.round(x * 7 + z * 131);
    const deep: Paint = [colour[0] ** 2.2, colour[1] ** 2.2, colour[2] ** 2.2, 0];
    this.glow([x, y + size, z], size * (5 + 0.3 * Math.sin(this.#clock * 11 + seed)), colour, 0.13);
    for (let tongue = 0; tongue < 6; tongue++) {
      const age = (this.#clock * 1.9 + tongue / 6 + hash(seed)) % 1;
      const sway = (phase: number) => Math.sin(this.#clock * 5 + tongue * 2.4 + phase) * size * 0.3 * (1 - age * 0.4);
      const at: Triple = [x + sway(0), y + size * (0.5 + age * 2), z + sway(2)];
      this.spark(at, size * (1 - age) * Math.min(1, 0.5 + age * 4), shaded(deep, 0.5 - age * 0.3), 1.6);
    }
    this.spark([x, y + size * 0.6, z], size * 0.5, colour, 1.5);
  }

  /** Without end; or with an `age` in seconds, once. */
  spray([x, y, z]: Triple, colour: Paint, spray: Spray, age?: number): void {
    const { count, life, spread, rise, size, endSize = 0, opacity = 0 } = spray;
    if (age !== undefined && age >= life) return;
    const seed = age === undefined ? Math.round(x * 7 + z * 131) : 0;
    for (let index = 0; index < count; index++) {
      const turns = age === undefined ? this.#clock / life + index / count : age / life;
      const share = turns % 1;
      const dice = (which: number) => hash(seed + Math.floor(turns), index, which);
      const [angle, out] = [dice(0) * 2 * Math.PI, spread * (0.3 + 0.7 * dice(1)) * Math.sqrt(share)];
      const at: Triple = [
        x + Math.cos(angle) * out,
        y + rise * share * (0.4 + 0.6 * dice(2)),
        z + Math.sin(angle) * out,
      ];
      const radius = size + (endSize - size) * share;
      if (opacity > 0) this.#puff(at, radius, colour, opacity * Math.sin(Math.sqrt(share) * Math.PI) + 0.001, 1, 0.5);
      else this.spark(at, radius, colour);
    }
  }

  /** Only the nearest few are lit. */
  light(at: Triple, colour: Paint, reach: number): void {
    this.#lights.push({ at: new Vector3(...at), colour, reach });
  }

  /** `density` is for each metre. Only the nearest are drawn. */
  cloud(box: Box3, colour: Paint, density: number): void {
    this.#clouds.push({ box, colour, density });
  }

  /** Hands over what this frame has asked for. */
  flush(eye: Vector3): void {
    const { lightPlace, lightColour, cloudLow, cloudHigh, cloudPaint } = this.#shared;
    this.#lights.sort((one, other) => one.at.distanceTo(eye) - other.at.distanceTo(eye));
    lightPlace.value.forEach((place, index) => {
      const light = this.#lights[index];
      place.set(light?.at.x ?? 0, light?.at.y ?? 0, light?.at.z ?? 0, light?.reach ?? 0);
      if (light) lightColour.value[index]?.fromArray(light.colour);
    });
    this.#clouds.sort((one, other) => one.box.distanceToPoint(eye) - other.box.distanceToPoint(eye));
    const farthestFirst = this.#clouds.slice(0, cloudPaint.value.length).reverse();
    cloudPaint.value.forEach((colour, index) => {
      const cloud = farthestFirst[index];
      colour.fromArray(cloud?.colour ?? [0, 0, 0, 0]).setW(cloud?.density ?? 0);
      if (!cloud) return;
      cloudLow.value[index]?.copy(cloud.box.min);
      cloudHigh.value[index]?.copy(cloud.box.max);
    });
    this.mesh.geometry.instanceCount = this.#count;
    this.#puffs.needsUpdate = true;
    [this.#count, this.#lights, this.#clouds] = [0, [], []];
  }

  #puff(at: Triple, radius: number, [red, green, blue]: Paint, opacity: number, tallness: number, hardness: number) {
    if (this.#count >= mostPuffs) return;
    this.#puffs.set([...at, radius, red, green, blue, opacity, tallness, hardness], floatsEach * this.#count++);
  }
}
