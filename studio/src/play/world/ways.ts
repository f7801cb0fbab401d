/** Ways to other floors. */
import { paint, paints, shaded, type Model, type Paint } from "./model";
import type { Builder, Prop } from "./prop";
import { across } from "./relief";
import { faceTheRoom } from "./things";

function headroomOf({ relief, sprite, group }: Prop): number {
  return across(relief.ceilingOf(sprite), 0.5, 0.5) - group.position.y;
}

/** Lines the hole that masonry.ts leaves in the ground. */
function well(model: Model, stone: Paint) {
  model.around(4, () => {
    model.face(
      [
        [-1, -4, -1],
        [1, -4, -1],
        [1, 0, -1],
        [-1, 0, -1],
      ],
      ([, y]) => (y < 0 ? paints.black : shaded(stone, 0.6)),
    );
    model.box(stone, [2.1, 0.2, 0.2], [0.1, 0.02, -1.05]);
  });
  model.box(paints.black, [2, 0.1, 2], [0, -4, 0]);
}

function stairs(rise: number): Builder {
  return (prop) => {
    const [{ trim }, top] = [prop.theme, rise > 0 ? headroomOf(prop) : 1.1];
    faceTheRoom(prop);
    prop.add((model) => {
      if (rise < 0) well(model, trim);
      else
        model
          .lathe(paint("#9db8e8", 0.6), [0, top - 0.3, 1.1, top - 0.3])
          .lathe(trim, [1.1, top - 0.3, 1.1, top - 0.42, 1.3, top - 0.42, 1.3, top + 1]);
      model.rod(trim, [0, -4, 0], [0, top, 0], 0.13, 0.13, 8).ball(paints.brass, 0.26, [0, top + 0.1, 0]);
      for (let tread = 0; tread < (rise > 0 ? top / 0.22 - 1 : 14); tread++) {
        model.within([0, rise * (tread * 0.22 + 0.1), 0], tread * 0.45, () => {
          model.box(shaded(trim, rise > 0 ? 1 : 1.2 * 0.82 ** tread), [0.46, 0.12, 1], [0, 0, 0.55]);
          model
            .rod(paints.iron, [0, 0, 0.95], [0, 0.9, 0.95], 0.015)
            .rod(paints.brass, [0, 0.9, 0.95], [0.413, 0.9 + rise * 0.22, 0.855], 0.025);
        });
      }
    });
    return undefined;
  };
}

const chute: Builder = (prop) => {
  prop.add((model) => {
    well(model, prop.theme.trim);
    model.box(paints.steel, [1.3, 0.05, 3], [0, -1.2, 0.1], [-0.95, 0, 0]);
  });
  return ({ effects }) =>
    effects.spray(prop.place([0, 0.9, 0]), shaded(paints.bone, 0.2), {
      count: 12,
      life: 1.5,
      spread: 0.8,
      rise: -2.5,
      size: 0.02,
    });
};

const lift: Builder = (prop) => {
  const top = headroomOf(prop);
  prop.add((model) => {
    model.box(paints.wood, [2.2, 0.16, 2.2], [0, 0, 0]).rod(paints.iron, [0, 2.7, 0], [0, top + 1, 0], 0.05);
    model.around(4, () => {
      model
        .box(paints.iron, [0.1, 2.7, 0.1], [1.1, 1.35, 1.1])
        .box(paints.brass, [2.2, 0.12, 0.12], [0, 2.66, 1.1])
        .box(paints.brass, [2.2, 0.2, 0.1], [0, 0, 1.1]);
      model.rod(paints.iron, [1.1, 2.7, 1.1], [0, 3.2, 0], 0.03);
    });
  });
  const lantern = prop.add((model) => model.gem(paints.magic, [0.3, 0.44, 0.3], [0, 2.45, 0]));
  return (moment) => {
    lantern.visible = prop.isDone(moment);
    if (lantern.visible) moment.effects.light(prop.place([0, 2.2, 0]), shaded(paints.magic, 1.5), 4.5);
    if (lantern.visible) moment.effects.glow(prop.place([0, 2.45, 0]), 0.7, paints.magic);
  };
};

export const wayBuilders = { stairs_down: stairs(-1), stairs_up: stairs(1), chute, lift };
