/** Traps and vents. Each trap shows its tell while it is armed. */
import { Box3, Vector3 } from "three";
import { squareAt } from "../../map/view";
import { squaresBetween, step, type Square } from "../../core/geometry";
import type { Room } from "../../core/scene";
import type { Trap } from "../game/state";
import { flat, paint, paints, shaded, type Model, type Paint, type Triple } from "./model";
import { approach, hash } from "./noise";
import type { Builder, Moment, Prop } from "./prop";
import { corners, squareSize, turnToward, type Relief } from "./relief";

const gas = paint("#8a9628");
const gasHeight = 2.2;
const slotHeight = 1.25;

export const airs: Record<string, { colour: Paint; density: number } | undefined> = {
  smoke: { colour: paint("#3f3b38"), density: 0.42 },
  frost: { colour: paint("#8db4d2"), density: 0.06 },
};

function trapOf({ sprite }: Prop, { state }: Moment): Trap | undefined {
  return state.traps.find(({ thing }) => thing === sprite.thing);
}

/** From well under a room's ground up to `top`. */
export function boxOf({ bounds: [x, y, width, height] }: Room, top: number): Box3 {
  return new Box3(
    new Vector3(x * squareSize, -20, y * squareSize),
    new Vector3((x + width) * squareSize, top, (y + height) * squareSize),
  );
}

/** Gives a room's cloud some shape, on the squares round the eye. `height` is above the ground. */
export function billow({ effects, relief, eye }: Moment, room: Room, colour: Paint, height: number): void {
  const { x, y } = squareAt({ x: eye.x / squareSize, y: eye.z / squareSize });
  for (const square of squaresBetween({ x: x - 2, y: y - 2 }, { x: x + 2, y: y + 2 })) {
    const [across, up, down] = relief.centreOf(square);
    const puffs = {
      count: 2,
      life: 5 + hash(square.x, square.y) * 2,
      spread: 1.2,
      rise: 0.8,
      size: 0.7,
      endSize: 1.3,
      opacity: 0.3,
    };
    if (relief.level.roomAt(square) === room) effects.spray([across, up + height, down], colour, puffs);
  }
}

function grating(model: Model, radius: number) {
  model
    .lathe(paints.black, [radius, -0.2, radius, 0.03, 0, 0.03])
    .ring(paints.iron, radius, radius * 0.13, [0, 0.04, 0], flat);
  for (let bar = -2; bar <= 2; bar++) {
    model.box(
      paints.iron,
      [radius * 0.13, 0.05, 2 * radius * Math.sqrt(1 - (bar / 3) ** 2)],
      [(bar * radius) / 3, 0.05, 0],
    );
  }
}

const spikes: Builder = (prop) => {
  const holes = Array.from(
    { length: 25 },
    (_, index) => [((index % 5) - 2) * 0.5, (Math.floor(index / 5) - 2) * 0.5] as const,
  );
  prop.add(
    (model) => holes.map(([x, z]) => model.lathe(paints.black, [0.085, 0, 0.085, 0.012, 0, 0.012], 8, [x, 0, z])),
    "fitting",
  );
  const points = prop.add((model) =>
    holes.map(([x, z]) => model.rod(paints.steel, [x, 0, z], [x, 0.95, z], 0.055, 0, 5)),
  );
  let out = 0;
  return (moment) => {
    out = approach(out, trapOf(prop, moment)?.phase === "armed" ? 0 : 1, moment.seconds / 0.08);
    points.visible = out > 0;
    points.position.y = (out - 1) * 0.95;
  };
};

/** It fires toward its front, from the wall behind. */
const boltGun: Builder = (prop) => {
  const { sprite, relief, group, materials, theme } = prop;
  const facing = sprite.facing ?? "south";
  let squares = 1;
  while (!relief.level.hasWall(step(sprite, facing, squares - 1), facing)) squares++;
  const farWall = squares * squareSize - 1.5;
  group.rotation.y = turnToward(facing);
  prop.add((model) => {
    model
      .box(shaded(theme.trim, 0.7), [0.95, 0.62, 0.3], [0, slotHeight + 0.08, -1.5])
      .box(paints.black, [0.66, 0.13, 0.31], [0, slotHeight, -1.5]);
    model
      .ring(paints.iron, 0.08, 0.025, [0, slotHeight + 0.22, -1.34])
      .ball(paints.soot, 0.11, [0, slotHeight + 0.22, -1.34]);
  }, "fitting");
  const eye = prop.add((model) => model.ball(paints.amber, 0.14, [0, slotHeight + 0.22, -1.32]), "fitting");
  const bolt = prop.add(
    (model) => model.rod(paint("#ffe2a8", 3), [0, slotHeight, -1.5], [0, slotHeight, farWall], 0.035),
    "fitting",
  );
  if (squares === 1)
    group.add(materials.stain("#0503024c", 2.3).translateY(slotHeight).translateZ(1.48).rotateY(Math.PI));
  return (moment) => {
    const { effects, clock, since } = moment;
    const [phase, age] = [trapOf(prop, moment)?.phase, since("trap.fired", prop.subject)];
    eye.visible = phase === "armed" || phase === "sprung";
    bolt.visible = age < 0.18;
    const pulse = phase === "sprung" ? 1.5 : 0.35 + 0.12 * Math.sin(clock * 3);
    if (eye.visible) effects.glow(prop.place([0, slotHeight + 0.22, -1.26]), 0.42, paints.amber, pulse);
    if (age < 0.4) effects.light(prop.place([0, slotHeight, 0]), shaded(paints.amber, 12 * (0.4 - age)), 6);
    effects.spray(
      prop.place([0, slotHeight, farWall - 0.1]),
      paints.amber,
      { count: 24, life: 0.6, spread: 0.9, rise: -1, size: 0.04 },
      age,
    );
  };
};

/** In each corner of the room, on the square of it that is nearest. */
function ventsOf(relief: Relief, room: Room): Triple[] {
  const [left, top, width, height] = room.bounds;
  const all = Array.from({ length: width * height }, (_, index) => ({
    x: left + (index % width),
    y: top + Math.floor(index / width),
  }));
  const inside = all.filter((square) => relief.level.roomAt(square) === room);
  return corners.map(({ x, y }) => {
    const [east, south] = [2 * x - 1, 2 * y - 1];
    const reach = (square: Square) => square.x * east + square.y * south;
    const [across, up, down] = relief.centreOf(
      inside.reduce((best, each) => (reach(each) > reach(best) ? each : best)),
    );
    return [across + east * 0.75, up, down + south * 0.75];
  });
}

const gasTrap: Builder = (prop) => {
  const { group, relief, materials, sprite } = prop;
  const room = relief.level.roomAt(sprite);
  const vents = room ? ventsOf(relief, room) : [];
  for (const [index, at] of [prop.place([0, 0, 0]), ...vents].entries()) {
    const grate = prop.add((model) => grating(model, index === 0 ? 0.62 : 0.3), "fitting");
    grate.position.set(...at).sub(group.position);
    grate.add(
      materials
        .stain("#7c8c1440", index === 0 ? 3 : 1.6)
        .translateY(0.015)
        .rotateX(-Math.PI / 2),
    );
  }
  let fullness = 0;
  return (moment) => {
    const { effects, seconds } = moment;
    const { phase, percent = 0 } = trapOf(prop, moment) ?? {};
    fullness = approach(fullness, percent / 100, seconds * 0.6);
    const wisp = { count: 4, life: 2.4, spread: 0.3, rise: 0.7, size: 0.15, endSize: 0.4, opacity: 0.16 };
    const jet = { count: 8, life: 1.3, spread: 0.9, rise: 2.8, size: 0.25, endSize: 1, opacity: 0.5 };
    if (phase === "armed") effects.spray(prop.place([0, 0.1, 0]), gas, wisp);
    if (phase === "rising" || phase === "full") for (const vent of vents) effects.spray(vent, gas, jet);
    if (room && fullness > 0.1) billow(moment, room, shaded(gas, 1.3), gasHeight * fullness - 0.6);
    if (room && fullness > 0)
      effects.cloud(
        boxOf(room, group.position.y + gasHeight * fullness),
        shaded(gas, 0.55),
        0.2 * Math.min(1, fullness * 3),
      );
  };
};

const vent: Builder = (prop) => {
  const air = prop.relief.level.roomAt(prop.sprite)?.air;
  const isFrost = air === "frost";
  prop.add((model) => {
    model.lathe(isFrost ? paint("#cfe6f5", -1) : shaded(prop.theme.rock, 0.5), [1.1, -0.3, 0.62, 0.36, 0.5, 0.3], 9);
    model.within([0, 0.28, 0], 0, () => grating(model, 0.5));
    if (isFrost)
      model.around(7, (index) =>
        model.rod(paint("#bfe6ff", 0.4), [0.7, 0, 0], [1, 0.6 + (index % 3) * 0.25, 0], 0.12, 0, 4),
      );
  });
  return ({ effects }) => {
    const at = prop.place([0, 0.4, 0]);
    effects.spray(at, paint(isFrost ? "#c4e2f8" : "#2c2926"), {
      count: 12,
      life: 3,
      spread: 1.3,
      rise: 3.6,
      size: 0.35,
      endSize: 1.3,
      opacity: isFrost ? 0.3 : 0.7,
    });
    effects.spray(at, isFrost ? paint("#e8f6ff") : paints.amber, {
      count: isFrost ? 60 : 8,
      life: 3.5,
      spread: isFrost ? 5 : 0.8,
      rise: 3.4,
      size: 0.035,
    });
  };
};

export const trapBuilders = { spikes, bolt_gun: boltGun, gas_trap: gasTrap, vent };
