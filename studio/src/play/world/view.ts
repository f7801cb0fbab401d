import { Scene, WebGLRenderer } from "three";
import { clamp, type Square } from "../../core/geometry";
import type { Session } from "../game/session";
import { settings } from "../game/settings";
import { nameOf, squareOf, type GameEvent } from "../game/state";
import { Effects } from "./effects";
import { Eye } from "./eye";
import { Materials } from "./materials";
import { paint, paints, shaded } from "./model";
import { hash, mix } from "./noise";
import type { Moment } from "./prop";
import { squareSize } from "./relief";
import { Scenery } from "./scenery";
import { themeOf } from "./themes";
import { sparkle } from "./things";

const spell = paint("#fff0d8");
const trail = paint("#7fe0ff");
const warp = paint("#b07cff");
/** In seconds. */
const shotTime = 0.3;
/** The pixels drawn for each frame, at most. */
const budgets = { sharp: 4e6, auto: 2.4e6, fast: 1.5e5 };

let isSoftware: boolean | undefined;

/** With no graphics card, every pixel is dear. */
export function drawsInSoftware(): boolean {
  if (isSoftware !== undefined) return isSoftware;
  const probe = document.createElement("canvas").getContext("webgl2");
  const name = probe?.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
  isSoftware = /swiftshader|llvmpipe|software|basic render/i.test(String(name && probe.getParameter(name)));
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return isSoftware;
}

/** Draws a game in first person. */
export class View {
  readonly eye = new Eye();
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #materials: Materials;
  readonly #effects: Effects;
  readonly #heard = new Map<string, number>();
  #scenery: Scenery | undefined;
  #clock = 0;
  #brightness = 0;
  /** The last of each, and when it was by the clock. */
  #shot: { target: Square; at: number } | undefined;
  #warp = { count: 0, at: -Infinity };
  /** The share of its budget that "auto" draws, and how long frames have been taking. */
  #thrift = drawsInSoftware() ? 0.15 : 1;
  #frameTime = 1 / 60;
  #adaptedAt = 0;
  #size = "";

  /** Throws where there is no WebGL. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly session: Session,
  ) {
    const { picture } = settings.peek();
    const antialias = picture === "sharp" || (picture === "auto" && !drawsInSoftware());
    this.#renderer = new WebGLRenderer({ canvas, antialias });
    this.#materials = new Materials(themeOf(session.stage.scene));
    this.#effects = new Effects(this.#materials);
    this.#scene.add(this.#effects.mesh);
  }

  hear(event: GameEvent): void {
    const name = nameOf(event);
    const { x, y } = event.x === undefined ? squareOf(this.session.timeline.state) : event;
    this.#heard.set(`${name} ${event.monster_id ?? event.door ?? `${x ?? 0},${y ?? 0}`}`, this.#clock);
    if (name === "party.damaged") this.eye.jolt = 1;
    if (name === "rock.dug" || name === "rubble.cleared" || name.endsWith(".pushed")) this.eye.jolt = 0.6;
    if (name === "party.shot") this.#shot = { target: { x: x ?? 0, y: y ?? 0 }, at: this.#clock };
  }

  /** `seconds` is 0 while the game is paused. A frame that `willStay` on the screen is not drawn thriftily. */
  draw(seconds: number, willStay: boolean): void {
    const { session, eye } = this;
    const { shared } = this.#materials;
    const span = seconds * (session.botSpeed.peek() ?? 1);
    const clock = (shared.time.value = this.#clock += span);
    shared.flicker.value = 1 + 0.03 * Math.sin(clock * 9.1) + 0.025 * Math.sin(clock * 15.7);
    this.#fit(seconds, willStay);
    if (!session.timeline.state.position) {
      this.#renderer.clear();
      return;
    }
    const scenery = this.#stage();
    eye.follow(session, scenery.relief, span, clock);
    const moment: Moment = {
      state: session.timeline.state,
      timeline: session.timeline,
      relief: scenery.relief,
      effects: this.#effects,
      eye: eye.camera.position,
      clock,
      seconds: span,
      since: (name, subject) => clock - (this.#heard.get(`${name} ${subject}`) ?? -Infinity),
    };
    this.#accompany(moment);
    scenery.show(moment);
    this.#scatterMotes(moment);
    this.#markTrail(moment);
    this.#showShot(moment);
    this.#showArrival(moment);
    this.#effects.flush(moment.eye);
    this.#renderer.render(this.#scene, eye.camera);
  }

  dispose(): void {
    this.#scenery?.dispose();
    this.#materials.dispose();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }

  #stage(): Scenery {
    const { level, stage } = this.session;
    if (this.#scenery?.relief.level.floor !== level.floor) {
      this.#scenery?.dispose();
      this.#heard.clear();
      this.#scenery = new Scenery(level, this.#materials, stage.scene.square_mm);
      this.#scene.add(this.#scenery.group);
    } else if (this.#scenery.relief.level !== level) {
      this.#scenery.reshape(level);
      this.eye.jolt = Math.max(this.eye.jolt, 0.5);
    }
    return this.#scenery;
  }

  /** Draws fewer pixels while frames are slow. A phone that saves power at 30 frames a second is left alone. */
  #fit(seconds: number, willStay: boolean) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const { picture } = settings.peek();
    if (seconds > 0) this.#frameTime = mix(this.#frameTime, Math.min(seconds, 0.1), 0.08);
    const isSlow = this.#frameTime > 1 / 25;
    if (isSlow || (this.#frameTime < 1 / 57 && this.#clock > this.#adaptedAt + 8)) {
      this.#adaptedAt = this.#clock;
      this.#thrift = clamp(this.#thrift * (isSlow ? 0.6 : 1.3), 0.12, 1);
      this.#frameTime = 1 / 45;
    }
    const pixels = Math.min(width * height * Math.min(devicePixelRatio, 2) ** 2, budgets[picture]);
    const thrifty = clamp(pixels * this.#thrift, Math.min(budgets.fast, pixels), pixels);
    const scale = Math.sqrt((picture === "auto" && !willStay ? thrifty : pixels) / Math.max(width * height, 1));
    const [wide, high] = [Math.max(1, Math.round(width * scale)), Math.max(1, Math.round(height * scale))];
    if (`${wide} ${high}` === this.#size) return;
    this.#size = `${wide} ${high}`;
    this.#renderer.setSize(wide, high, false);
    this.#materials.shared.perPixel.value.set(1 / wide, 1 / high);
    this.eye.camera.aspect = wide / high;
  }

  /** The light spell, and allies, which go along with the party. */
  #accompany({ state, effects, eye, clock, seconds }: Moment) {
    const beside = (turn: number, height: number) => {
      const heading = this.session.heading + turn * Math.min(1, this.eye.camera.aspect);
      return [
        eye.x + Math.sin(heading) * 1.1,
        eye.y + height + 0.04 * Math.sin(clock * 2 + turn),
        eye.z - Math.cos(heading) * 1.1,
      ] as const;
    };
    this.#brightness = mix(this.#brightness, state.light ? 1 : 0, 1 - Math.exp(-seconds * 4));
    if (state.light) {
      const reach = (state.light.radius_mm / this.session.stage.scene.square_mm) * squareSize * 1.3;
      effects.light([eye.x, eye.y + 0.3, eye.z], shaded(spell, 1.9 * this.#brightness), reach);
      effects.spark(beside(0.5, 0.3), 0.03, spell);
      effects.glow(beside(0.5, 0.3), 0.2, spell, 0.3);
    }
    state.allies?.forEach((_, index) => {
      effects.spray(beside(-0.5 - index * 0.15, -0.1), paints.green, {
        count: 10,
        life: 0.9,
        spread: 0.08,
        rise: 0.16,
        size: 0.035,
      });
    });
  }

  /** They fill a box that is repeated through all space, so they need no memory. */
  #scatterMotes({ effects, eye, clock, state }: Moment) {
    const { paint: colour, rise, size } = this.#materials.theme.motes;
    const wrapped = (value: number, centre: number, span: number) => value - span * Math.round((value - centre) / span);
    for (let index = 0; index < (state.room?.light === 0 && !state.light ? 0 : 70); index++) {
      const drift = (axis: number) => hash(index, axis) * 14 + 0.4 * Math.sin(clock * 0.4 + index + axis);
      const at = [
        wrapped(drift(0), eye.x, 14),
        wrapped(drift(1) + clock * rise, eye.y + 0.6, 4.5),
        wrapped(drift(2), eye.z, 14),
      ] as const;
      effects.spark(
        at,
        size,
        shaded(colour, colour[3] * (0.3 + 0.2 * Math.sin(clock * 1.7 + index))),
        1 + Math.abs(rise),
      );
    }
  }

  #showShot({ effects, relief, eye, clock }: Moment) {
    if (!this.#shot) return;
    const [[x, y, z], age] = [relief.centreOf(this.#shot.target), clock - this.#shot.at];
    for (let mote = 0; mote < 8 && age < shotTime; mote++) {
      const share = Math.max(0.05, age / shotTime - mote * 0.02);
      effects.spark(
        [mix(eye.x, x, share), mix(eye.y - 0.3, y + 2, share), mix(eye.z, z, share)],
        0.08 - mote * 0.008,
        spell,
      );
    }
    if (age >= shotTime) effects.spray([x, y + 1.8, z], spell, sparkle, age - shotTime);
  }

  /** Sparks rise round a party that has just appeared. */
  #showArrival({ effects, eye, clock, timeline }: Moment) {
    if (timeline.warps !== this.#warp.count) this.#warp = { count: timeline.warps, at: clock };
    const spray = { count: 120, life: 1.2, spread: 2.4, rise: 3.5, size: 0.05 };
    effects.spray([eye.x, eye.y - 1.4, eye.z], warp, spray, clock - this.#warp.at);
  }

  /** The way to a hint's next step. */
  #markTrail({ effects, relief, clock }: Moment) {
    const { path = [], floor, x, y } = this.session.hint.peek() ?? {};
    if (floor !== relief.level.floor.number || x === undefined || y === undefined) return;
    const points = path.slice(0, 80).map(([across, down]) => relief.centreOf({ x: across, y: down }));
    points.forEach((to, index) => {
      const from = points[index - 1];
      for (let mote = 0; from && mote < 3; mote++) {
        const share = (mote + ((clock * 1.5) % 1)) / 3;
        const at = [mix(from[0], to[0], share), mix(from[1], to[1], share) + 0.3, mix(from[2], to[2], share)] as const;
        effects.spark(at, 0.05, trail);
        effects.glow(at, 0.3, trail);
      }
    });
    effects.spray(relief.centreOf({ x, y }), trail, { count: 26, life: 2, spread: 0.8, rise: 3, size: 0.05 });
  }
}
