/** What stands on a square to be taken, worked or walked into. */
import { Group } from "three";
import { sides } from "../../core/geometry";
import type { Badge } from "../../core/scene";

import { flat, glowing, paint, paints, shaded, type Model, type Paint } from "./model";
import { approach, mix } from "./noise";
import type { Builder, Moment, Prop } from "./prop";
import { turnToward } from "./relief";

export const gold = paint("#ffc94a", 0.5);
export const sparkle = { count: 22, life: 0.8, spread: 0.7, rise: 1, size: 0.045 };

export function keyShape(model: Model, colour: Paint): void {
  model.ring(colour, 0.11, 0.03, [0, 0.2, 0]).rod(colour, [0, 0.1, 0], [0, -0.3, 0], 0.026);
  model.box(colour, [0.13, 0.045, 0.04], [0.07, -0.27, 0]).box(colour, [0.1, 0.045, 0.04], [0.06, -0.18, 0]);
}

export function pedestal(model: Model, stone: Paint, height: number) {
  model.lathe(
    stone,
    [0.46, -0.3, 0.46, 0.12, 0.3, 0.2, 0.22, height - 0.16, 0.36, height - 0.08, 0.36, height, 0, height],
    8,
  );
}

/** Turns its front to the most open ground, which is where the party will come from. */
export function faceTheRoom({ sprite, relief: { level }, group }: Prop) {
  const backing = sides.findIndex(
    (side, index) => level.hasWall(sprite, side) && !level.hasWall(sprite, sides[(index + 2) % 4] ?? side),
  );
  group.rotation.y = turnToward(sides[(backing + 2) % 4] ?? "south") + (backing < 0 ? -Math.PI / 2 : 0);
}

/** Badges that float beside a thing and turn to the eye. They shrink as it nears, so as not to fill the view. */
export function label(
  prop: Prop,
  height: number,
  badges: Badge[] = prop.sprite.badges,
): (moment: Moment, isShown?: boolean) => void {
  const row = new Group();
  const tag = prop.addBadges(badges.slice(0, 4), 0.3, [0, height, 0], row);
  prop.group.add(row);
  return (moment, isShown = true) => {
    row.visible = isShown;
    prop.face(row, moment);
    const size = Math.min(1, moment.eye.distanceTo(prop.group.position) / 5);
    tag.scale.setScalar(size);
    tag.position.x = (0.42 + 0.15 * Math.min(badges.length, 4)) * size + 0.08;
  };
}

function prize(shape: (model: Model) => void): Builder {
  return (prop) => {
    prop.add((model) => pedestal(model, prop.theme.trim, 0.7));
    const [item, showLabel] = [prop.add(shape), label(prop, 1.2)];
    return (moment) => {
      const { clock, effects, since } = moment;
      item.visible = !prop.isDone(moment);
      item.position.y = 1.12 + 0.04 * Math.sin(clock * 2);
      item.rotation.y = clock * 1.3;
      showLabel(moment, item.visible);
      if (item.visible) effects.glow(prop.place([0, 1.12, 0]), 0.6, gold, 0.1);
      else effects.spray(prop.place([0, 1.1, 0]), gold, sparkle, since("item.acquired", prop.subject));
    };
  };
}

const lever: Builder = (prop) => {
  faceTheRoom(prop);
  prop.add((model) => {
    model
      .box(shaded(prop.theme.trim, 0.8), [1, 0.5, 0.8], [0, -0.08, 0])
      .box(prop.theme.trim, [0.76, 0.5, 0.56], [0, 0.4, 0]);
    model.box(paints.iron, [0.66, 0.06, 0.36], [0, 0.67, 0]).rod(paints.steel, [0, 0.72, -0.17], [0, 0.72, 0.17], 0.05);
    model.both((side) =>
      model
        .rod(paints.iron, [0, 0.68, side * 0.06], [0, 0.68, side * 0.1], 0.22, 0.22, 14)
        .ring(paints.brass, 0.22, 0.025, [0, 0.68, side * 0.09]),
    );
  });
  const handle = prop.add((model) =>
    model
      .rod(paints.steel, [0, 0, 0], [0, 0.62, 0], 0.028)
      .rod(paint("#a8281e", -0.6), [0, 0.56, 0], [0, 0.8, 0], 0.045, 0.055, 8),
  );
  const showLabel = label(prop, 0.95);
  handle.position.y = 0.72;
  let thrown = 0;
  return (moment) => {
    const isThrown = prop.isDone(moment);
    const sprung = Math.min(moment.since("lever.reset", prop.subject), 9);
    thrown = approach(thrown, isThrown ? 1 : 0, moment.seconds / (isThrown ? 0.25 : 0.08));
    handle.rotation.z = mix(0.65, -0.95, thrown) + 0.3 * Math.exp(-sprung * 5) * Math.sin(sprung * 32);
    showLabel(moment);
  };
};

const chest: Builder = (prop) => {
  faceTheRoom(prop);
  prop.add((model) => {
    model.box(paints.wood, [1.1, 0.62, 0.68], [0, 0.23, 0]).box(paints.soot, [0.98, 0.02, 0.56], [0, 0.54, 0]);
    model.both((side) => model.box(paints.brass, [0.09, 0.6, 0.71], [side * 0.38, 0.23, 0]));
  });
  const lid = prop.add((model) =>
    model.within(
      [0, 0, 0.34],
      0,
      () => {
        model
          .rod(paints.wood, [-0.548, 0, 0], [0.548, 0, 0], 0.335, 0.335, 10)
          .box(paints.brass, [0.16, 0.34, 0.06], [0, -0.02, 0.34]);
        model.both((side) => model.rod(paints.brass, [side * 0.34, 0, 0], [side * 0.42, 0, 0], 0.355, 0.355, 10));
      },
      [1, 0.62, 1],
    ),
  );
  const showLabel = label(prop, 1.05);
  lid.position.set(0, 0.55, -0.34);
  return (moment) => {
    const isOpen = prop.isDone(moment);
    lid.rotation.x = approach(lid.rotation.x, isOpen ? -1.7 : 0, moment.seconds * 5);
    showLabel(moment, !isOpen);
    moment.effects.spray(prop.place([0, 0.6, 0]), gold, sparkle, moment.since("item.acquired", prop.subject));
  };
};

const fountain: Builder = (prop) => {
  const { trim } = prop.theme;
  prop.add((model) => {
    model
      .lathe(trim, [0.95, -0.3, 0.85, 0.3, 0.95, 0.52, 0.8, 0.52, 0.76, 0.3])
      .lathe(trim, [0.2, 0.3, 0.1, 0.85, 0.4, 1.05, 0, 1]);
    model.lathe(paint("#3fa8e8", 0.7), [0.8, 0.42, 0, 0.42]).lathe(paint("#3fa8e8", 0.7), [0.34, 1.04, 0, 1.05]);
  });
  return ({ effects, clock }) => {
    for (let drop = 0; drop < 36; drop++) {
      const [age, angle] = [(clock * 0.8 + drop * 0.618) % 1, drop * 0.7];
      const at = prop.place([
        Math.cos(angle) * age * 0.62,
        1.05 + age * 2.2 - age * age * 2.8,
        Math.sin(angle) * age * 0.62,
      ]);
      effects.spark(at, 0.025, shaded(paints.magic, 0.5), 1.6);
    }
  };
};

const restStation: Builder = (prop) => {
  prop.add((model) => {
    model.around(9, (index) => model.lump(prop.theme.trim, [0.34, 0.3, 0.42], [0.62, 0.07, 0], [index, index * 2, 0]));
    model.around(5, () => model.rod(shaded(paints.wood, 0.5), [0.45, 0.02, 0], [0.03, 0.42, 0.06], 0.06, 0.045));
    model.ball(paint("#ff6a1c", 1.2), [0.7, 0.14, 0.7], [0, 0.02, 0]);
  });
  return ({ effects }) => {
    effects.flame(prop.place([0, 0.18, 0]), 0.27, paint("#ffb070"));
    effects.spray(prop.place([0, 0.5, 0]), paints.amber, { count: 8, life: 2, spread: 0.5, rise: 2.2, size: 0.02 });
  };
};

const goal: Builder = (prop) => {
  prop.add((model) => {
    model
      .lathe(prop.theme.trim, [1.35, -0.3, 1.35, 0.1, 1.05, 0.1, 1.05, 0.2, 0, 0.2], 16)
      .ring(glowing(gold, 1.6), 0.9, 0.03, [0, 0.2, 0], flat);
  });
  const star = prop.add((model) =>
    model
      .gem(glowing(gold, 0.45), [0.5, 0.9, 0.5], [0, 0, 0])
      .ring(paints.brass, 0.58, 0.025, [0, 0, 0], [0.5, 0, 0])
      .ring(paints.brass, 0.68, 0.025, [0, 0, 0], [2, 0.6, 0]),
  );
  return ({ effects, clock }) => {
    star.position.y = 1.5 + 0.08 * Math.sin(clock * 1.5);
    star.rotation.y = clock * 0.8;
    effects.glow(prop.place([0, 1.5, 0]), 1.7, gold, 0.16);
    effects.spray(prop.place([0, 0.2, 0]), gold, { count: 30, life: 3, spread: 1.1, rise: 4, size: 0.03 });
  };
};

const start: Builder = (prop) => {
  prop
    .add(
      (model) =>
        model
          .ring(paints.brass, 0.9, 0.03, [0, 0, 0], flat)
          .around(4, () => model.gem(paints.brass, [0.24, 0.05, 1.1], [0, 0, 0.3])),
      "fitting",
    )
    .scale.setScalar(0.55);
  return undefined;
};

/** A piece that this version has no shape for shows its glyph. */
export const buildUnknown: Builder = (prop) => {
  prop.add((model) => pedestal(model, prop.theme.trim, 0.9));
  return label(prop, 1.2, [{ label: prop.sprite.glyph, colour: "#55504a" }]);
};

const unseen: Builder = () => undefined;

export const thingBuilders = {
  key: prize((model) => keyShape(model, gold)),
  small_key: prize((model) => model.within([0, 0, 0], 0, () => keyShape(model, paint("#d5dde6", 0.4)), 0.72)),
  tool: prize((model) => {
    model.rod(paints.wood, [0, -0.34, 0], [0, 0.3, 0], 0.028);
    model.both((side) =>
      model.limb(
        paint("#c3ccd6", 0.25),
        [
          [0, 0.26, 0],
          [side * 0.16, 0.24, 0],
          [side * 0.32, 0.13, 0],
        ],
        0.045,
        0,
      ),
    );
  }),

  treasure: chest,
  rest_station: restStation,

  ...{ lever, chest, fountain, goal, start },
  ...{ dark: unseen, marker: unseen, wall: unseen, crate: unseen, monster: unseen, boss: unseen, npc: unseen },
};
