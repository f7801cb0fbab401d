import { Group, type Mesh } from "three";
import { steps } from "../../core/geometry";
import type { Door, Lamp } from "../game/state";
import { glowing, paint, paints, shaded, type Model, type Paint, type Triple } from "./model";
import { approach } from "./noise";
import type { Animation, Builder, Moment, Prop } from "./prop";
import { across, turnToward } from "./relief";

const width = 2.2;
const height = 2.5;
const lampHeight = 2.66;
const lampPaints: Record<Lamp, Paint> = { off: paint("#2a2622", -1), amber: paints.amber, green: paints.green };

function planks(model: Model) {
  for (let plank = 0; plank < 7; plank++) {
    model.box(
      shaded(paints.wood, 0.8 + ((plank * 3) % 5) * 0.1),
      [0.3, height, 0.14],
      [(plank - 3) * 0.315, height / 2, 0],
    );
  }
  model.box(paints.soot, [width, height, 0.08], [0, height / 2, 0]);
  for (const y of [0.4, 2.1]) studdedBand(model, paints.iron, y);
}

function studdedBand(model: Model, colour: Paint, y: number) {
  model.box(colour, [width, 0.16, 0.19], [0, y, 0]);
  for (let stud = 0; stud < 7; stud++) model.gem(paints.steel, [0.08, 0.08, 0.27], [(stud - 3) * 0.315, y, 0]);
}

function plating(model: Model, colour: Paint, trim: Paint) {
  model.box(colour, [width, height, 0.12], [0, height / 2, 0]);
  for (const y of [0.14, 2.36]) studdedBand(model, trim, y);
  model.both((side) => model.box(trim, [0.14, height, 0.18], [side * 0.98, height / 2, 0]));
}

function bars(model: Model) {
  for (let bar = 0; bar < 8; bar++) {
    const x = (bar - 3.5) * 0.27;
    model.rod(paints.iron, [x, 0.2, 0], [x, height, 0], 0.04).rod(paints.steel, [x, 0.22, 0], [x, -0.05, 0], 0.06, 0);
  }
  for (const y of [0.5, 1.35, 2.2]) model.box(paints.iron, [width, 0.1, 0.11], [0, y, 0]);
}

function lock(model: Model, metal: Paint) {
  planks(model);
  model
    .box(metal, [0.42, 0.52, 0.22], [0, 1.05, 0])
    .rod(paints.black, [0, 1.12, -0.115], [0, 1.12, 0.115], 0.06, 0.06, 8);
  model.box(paints.black, [0.055, 0.2, 0.23], [0, 1, 0]);
}

/** Each kind has a shape of its own. */
const leaves: Record<string, ((model: Model, prop: Prop) => void) | undefined> = {
  door_locked: (model) => lock(model, paints.brass),
  door_small: (model) => lock(model, paints.steel),
  door_lever: bars,
  door_shutting: bars,
  door_state(model) {
    bars(model);
    model.ring(paints.brass, 0.24, 0.05, [0, 0.95, 0]).gem(paints.magic, [0.24, 0.36, 0.24], [0, 0.95, 0]);
  },
  /** Cracked masonry round a slot, since its price may be a bomb or a coin. */
  door_toll(model, { theme }) {
    model.box(shaded(theme.rock, 1.2), [width, height, 0.16], [0, height / 2, 0]);
    for (let crack = 0; crack < 7; crack++) {
      const [angle, reach] = [crack * 0.9, 0.55 + (crack % 3) * 0.08];
      model.box(
        paints.soot,
        [0.035, 0.8, 0.18],
        [-Math.sin(angle) * reach, 1.1 + Math.cos(angle) * reach, 0],
        [0, 0, angle + 0.2],
      );
    }
    model.box(paints.brass, [0.4, 0.4, 0.22], [0, 1.1, 0]).box(paints.black, [0.05, 0.24, 0.23], [0, 1.1, 0]);
  },
  door_timed(model) {
    plating(model, paint("#70757d", -0.5), paints.iron);
    model.ring(paints.brass, 0.42, 0.1, [0, 1.05, 0]);
    model.both((side) =>
      model.within(
        [0, 1.05, 0],
        0,
        () => model.rod(paints.brass, [0, side * 0.26, 0], [0, 0, 0], 0.2, 0.02, 8),
        [1, 1, 0.6],
      ),
    );
  },
  door_all(model) {
    plating(model, paint("#52625f", -0.5), paints.brass);
    model.ring(paints.brass, 0.4, 0.1, [0, 1.05, 0]).gem(paints.brass, [0.4, 0.4, 0.3], [0, 1.05, 0]);
    for (let ray = 0; ray < 12; ray++) {
      const angle = (ray * Math.PI) / 6;
      model.gem(
        paints.brass,
        [0.12, ray % 2 ? 0.3 : 0.5, 0.2],
        [-Math.sin(angle) * 0.64, 1.05 + Math.cos(angle) * 0.64, 0],
        [0, 0, angle],
      );
    }
  },
  door_word(model, { theme }) {
    model
      .box(theme.trim, [width, height, 0.16], [0, height / 2, 0])
      .ring(glowing(paints.magic, 0.7), 0.8, 0.095, [0, 1.3, 0]);
    for (let rune = 0; rune < 9; rune++) {
      model.box(paints.magic, [0.03, 0.26, 0.18], [(rune - 4) * 0.125, 1.1, 0], [0, 0, ((rune * 7) % 3) * 0.5 - 0.5]);
    }
  },
  /** Its front is the side that it opens from. */
  door_one_way(model) {
    planks(model);
    model.box(paints.steel, [1.9, 0.14, 0.1], [0, 1.25, 0.13]).ring(paints.brass, 0.13, 0.025, [0, 1.1, 0.2]);
    model.both((side) => model.box(paints.iron, [0.12, 0.34, 0.16], [side * 0.7, 1.25, 0.13]));
  },
};

function plainLeaf(model: Model, { sprite, theme }: Prop) {
  if (sprite.hidden) {
    model.box(theme.rock, [width, height, 0.18], [0, height / 2, 0]);
    return;
  }
  planks(model);
  model
    .box(paints.iron, [0.2, 0.2, 0.2], [0, 1.3, 0])
    .both((side) => model.ring(paints.brass, 0.13, 0.025, [0, 1.19, side * 0.12]));
}

function frame(model: Model, { theme, relief, sprite }: Prop, hasLamps: boolean) {
  const top = across(relief.ceilingOf(sprite), 0.5, 0.5) - relief.centreOf(sprite)[1] + 1.3;
  model.both((side) => {
    for (let course = 0; course < 5; course++) {
      const jut = course % 2 ? 0 : 0.06;
      model.box(shaded(theme.trim, 0.9 + jut * 3), [0.44, 0.485, 0.56 + jut], [side * 1.3, course * 0.5 + 0.25, 0]);
    }
    model.box(paints.soot, [0.4, height, 0.5], [side * 1.3, height / 2, 0]);
  });
  model
    .box(shaded(theme.trim, 1.15), [3, 0.56, 0.68], [0, height + 0.28, 0])
    .box(shaded(theme.trim, 0.8), [3, 0.1, 0.8], [0, height + 0.6, 0]);
  model
    .box(shaded(theme.rock, 0.8), [3, top - height, 0.5], [0, (top + height) / 2 + 0.1, 0])
    .box(paints.iron, [width, 0.04, 0.34], [0, 0, 0]);
  if (hasLamps) model.box(paints.iron, [width + 0.1, 0.34, 0.74], [0, lampHeight, 0]);
  else model.box(shaded(theme.trim, 1.35), [0.4, 0.62, 0.78], [0, height + 0.26, 0]);
}

/** The core says what a timed door's lamp shows at each answer, which is too seldom to see it blink by. */
export function lampsOf(door: Door, now: number): Lamp[] {
  const [lamp] = door.lamps;
  if (door.shuts_at_ms === null || lamp === "green" || !lamp) return door.lamps;
  return [Math.ceil((door.shuts_at_ms - now) / 250) % 2 === 0 ? "amber" : "off"];
}

/** A lit lamp is larger too, and has a halo. */
function addLamps(prop: Prop, count: number): (lamps: Lamp[], moment: Moment) => void {
  const spacing = Math.min(0.56, width / count);
  const size = Math.min(count === 1 ? 0.32 : 0.26, spacing * 0.7);
  const sockets = Array.from({ length: count }, (_, index) => {
    const x = (index - (count - 1) / 2) * spacing;
    prop.add(
      (model) => model.both((side) => model.ring(paints.brass, size * 0.52, size * 0.1, [x, lampHeight, side * 0.38])),
      "fitting",
    );
    const bulbs = Object.entries(lampPaints).map(([name, colour]): [string, Mesh] => [
      name,
      prop.add(
        (model) =>
          model.both((side) => model.ball(colour, size * (name === "off" ? 0.7 : 1), [x, lampHeight, side * 0.36])),
        "fitting",
      ),
    ]);
    const badge = prop.sprite.symbol === "door_all" && prop.sprite.badges[index];
    for (const side of badge ? [1, -1] : []) {
      if (badge)
        prop.addBadges([badge], size * 1.15, [x, lampHeight + 0.33, side * 0.42]).rotateY(side < 0 ? Math.PI : 0);
    }
    return { x, bulbs };
  });
  return (lamps, { effects, eye }) => {
    const side = Math.sign(prop.group.worldToLocal(eye.clone()).z);
    sockets.forEach(({ x, bulbs }, index) => {
      const lamp = lamps[index] ?? "off";
      for (const [name, bulb] of bulbs) bulb.visible = name === lamp;
      if (lamp !== "off") effects.glow(prop.place([x, lampHeight, side * 0.45]), size * 2.4, lampPaints[lamp], 0.2);
    });
    const lit = lamps.find((lamp) => lamp !== "off");
    if (lit)
      effects.light(prop.place([0, lampHeight - 0.3, side * 1.1]), shaded(lampPaints[lit], count > 1 ? 0.8 : 1.5), 4.2);
  };
}

function doorOf({ sprite }: Prop, { state }: Moment): Door | undefined {
  return state.doors.find(({ thing }) => thing === sprite.thing);
}

/** A leaf that slides up into its lintel. A door in the open has no line of passage, and gets two that cross. */
export const buildDoor: Builder = (prop): Animation => {
  const { sprite, group, theme } = prop;
  const lampCount = sprite.symbol === "door_timed" ? 1 : sprite.symbol === "door_all" ? sprite.badges.length : 0;
  const turns = (sprite.side ?? sprite.facing) ? [0] : [0, Math.PI / 2];
  group.rotation.y = turnToward(sprite.facing ?? sprite.side ?? "south");
  if (sprite.side) group.position.add({ x: steps[sprite.side].x * 1.5, y: 0, z: steps[sprite.side].y * 1.5 });
  const leaf = new Group();
  group.add(leaf);
  for (const turn of turns) {
    prop.add((model) => frame(model, prop, lampCount > 0), "fitting").rotateY(turn);
    const panel = prop.add((model) => (leaves[sprite.symbol] ?? plainLeaf)(model, prop), "fitting", leaf).rotateY(turn);
    for (const side of sprite.symbol === "door_all" ? [] : [1, -1]) {
      const at: Triple = [0, sprite.symbol === "door_timed" ? 1.9 : 1.68, side * 0.12];
      prop.addBadges(sprite.badges.slice(0, 4), 0.44, at, panel).rotateY(side < 0 ? Math.PI : 0);
    }
  }
  const wedge = prop.add((model) => model.rod(paints.steel, [0.8, 0.5, 0.2], [1.12, 0.1, 0], 0.06, 0.01, 4));
  const showLamps = lampCount > 0 ? addLamps(prop, lampCount) : undefined;
  let openness = 0;
  return (moment) => {
    const door = doorOf(prop, moment);
    if (!door) return;
    const { seconds, clock, effects, timeline } = moment;
    openness = approach(openness, door.open ? 1 : 0, seconds / (door.open ? 0.55 : 0.16));
    const strain = door.held ? 0.22 + 0.025 * Math.sin(clock * 40) : 0;
    leaf.position.y = openness * (height - 0.12) - strain;
    wedge.visible = door.wedged;
    showLamps?.(lampsOf(door, timeline.now), moment);
    const dust = { count: 9, life: 1.1, spread: 1.3, rise: 0.5, size: 0.25, endSize: 0.6, opacity: 0.3 };
    effects.spray(
      prop.place([0, 0.15, 0]),
      shaded(theme.trim, 0.5),
      dust,
      Math.abs(moment.since("door.closed", door.door) - 0.15),
    );
  };
};
