import { skull } from "../dressing";
import { paint, paints, shaded, type Model, type Triple } from "../model";
import { eyesAt, fangs, pair, type Limb, type Shape } from "./anatomy";

const leather = paint("#4a3524");

function sword(model: Model, [x, y, z]: Triple) {
  model.box(paints.brass, [0.05, 0.24, 0.05], [x, y + 0.03, z + 0.08], [-0.5, 0, 0]);
  model.within([x, y, z], 0, () => model.rod(paints.steel, [0, 0, 0], [0, 0.45, 0.8], 0.075, 0.015, 4), [0.4, 1, 1]);
}

function biped(
  legs: (model: Model, side: number) => void,
  hip: Triple,
  arms: (model: Model, side: number) => void,
  shoulder: Triple,
): Limb[] {
  const at = ([x, y, z]: Triple, side: number): Triple => [side * x, y, z];
  return [
    ...pair((side) => ({ pivot: at(hip, side), axis: "x", swing: side * 0.6, build: (model) => legs(model, side) })),
    ...pair((side) => ({
      pivot: at(shoulder, side),
      axis: "x",
      swing: side * -0.45,
      strikes: side < 0,
      build: (model) => arms(model, side),
    })),
  ];
}

const humanoid: Shape = (skin, eyes) => ({
  height: 1.8,
  trunk(model) {
    model.within(
      [0, 0, 0],
      0,
      () => {
        model
          .lathe(shaded(skin, 0.35), [0.34, 0.55, 0.23, 0.92, 0.33, 1.28, 0.12, 1.42], 8)
          .lathe(leather, [0.27, 0.86, 0.26, 0.97], 8);
      },
      [1, 1, 0.75],
    );
    model.box(paints.brass, [0.1, 0.1, 0.04], [0, 0.915, 0.19]).ball(skin, [0.38, 0.4, 0.38], [0, 1.54, 0.05]);
    model
      .lathe(paints.iron, [0.225, 1.62, 0.19, 1.65, 0.15, 1.75, 0, 1.84], 8, [0, 0, 0.05])
      .gem(skin, [0.09, 0.13, 0.2], [0, 1.51, 0.24]);
    model.box(paints.soot, [0.17, 0.03, 0.05], [0, 1.43, 0.19]);
    model.both((side) =>
      model
        .gem(skin, [0.3, 0.12, 0.05], [side * 0.24, 1.58, 0.02], [0, 0, side * 0.45])
        .lump(paints.iron, [0.27, 0.2, 0.28], [side * 0.32, 1.32, 0]),
    );
    eyesAt(model, eyes, [0.085, 1.57, 0.215], 0.06);
  },
  limbs: biped(
    (model) =>
      model
        .limb(
          leather,
          [
            [0, 0, 0],
            [0, -0.35, 0.06],
            [0, -0.66, 0],
          ],
          0.1,
          0.07,
        )
        .lump(shaded(leather, 0.6), [0.18, 0.16, 0.34], [0, -0.66, 0.07]),
    [0.14, 0.72, 0],
    (model, side) => {
      model
        .limb(
          skin,
          [
            [0, 0, 0],
            [side * 0.08, -0.3, 0],
            [side * 0.06, -0.42, 0.26],
          ],
          0.08,
          0.06,
        )
        .lump(skin, 0.15, [side * 0.06, -0.42, 0.28]);
      if (side < 0) sword(model, [-0.06, -0.42, 0.28]);
    },
    [0.34, 1.27, 0],
  ),
});

const skeleton: Shape = (bone, eyes) => ({
  height: 1.85,
  trunk(model) {
    model
      .rod(bone, [0, 0.85, -0.04], [0, 1.55, -0.04], 0.035)
      .lump(bone, [0.34, 0.18, 0.2], [0, 0.88, 0])
      .rod(bone, [-0.26, 1.44, 0], [0.26, 1.44, 0], 0.03);
    [0.13, 0.17, 0.19, 0.17].forEach((radius, rib) =>
      model.ring(bone, radius, 0.02, [0, 1.1 + rib * 0.09, 0.04], [1.8, 0, 0]),
    );
    model.within([0, 1.5, 0.02], 0, () => skull(model, bone, eyes), 1.2);
  },
  limbs: biped(
    (model) =>
      model.limb(
        bone,
        [
          [0, 0, 0],
          [0, -0.42, 0.06],
          [0, -0.82, 0],
          [0, -0.84, 0.18],
        ],
        0.04,
        0.028,
      ),
    [0.12, 0.86, 0],
    (model, side) => {
      model.limb(
        bone,
        [
          [0, 0, 0],
          [side * 0.06, -0.32, 0],
          [side * 0.05, -0.44, 0.3],
        ],
        0.034,
        0.026,
      );
      if (side < 0) sword(model, [-0.05, -0.44, 0.3]);
      else
        model
          .rod(paints.wood, [0.05, -0.4, 0.3], [0.07, -0.4, 0.35], 0.27, 0.27, 10)
          .ball(paints.iron, 0.14, [0.07, -0.4, 0.35]);
    },
    [0.27, 1.43, 0],
  ),
});

const giant: Shape = (skin, eyes) => ({
  height: 2.55,
  trunk(model) {
    model
      .ball(skin, [1.3, 1.1, 0.95], [0, 1.8, 0])
      .ball(shaded(skin, 1.25), [0.95, 0.9, 0.85], [0, 1.3, 0.08])
      .lathe(leather, [0.52, 0.68, 0.46, 1.12], 7);
    model
      .ball(skin, [0.5, 0.5, 0.5], [0, 2.22, 0.36])
      .box(shaded(skin, 0.8), [0.42, 0.16, 0.3], [0, 2.04, 0.47])
      .box(shaded(skin, 0.6), [0.4, 0.07, 0.14], [0, 2.33, 0.54]);
    model.both((side) =>
      model.limb(
        paints.bone,
        [
          [side * 0.2, 2.36, 0.34],
          [side * 0.38, 2.46, 0.34],
          [side * 0.36, 2.68, 0.42],
        ],
        0.07,
        0,
      ),
    );
    eyesAt(model, eyes, [0.11, 2.26, 0.585], 0.075);
    fangs(model, [0.14, 2.1, 0.6], 0.16);
  },
  limbs: biped(
    (model) =>
      model
        .limb(
          skin,
          [
            [0, 0, 0],
            [0, -0.45, 0.08],
            [0, -0.85, 0],
          ],
          0.23,
          0.17,
        )
        .lump(skin, [0.42, 0.25, 0.6], [0, -0.85, 0.1]),
    [0.3, 0.95, 0],
    (model, side) => {
      model
        .lump(skin, 0.6, [0, 0, 0])
        .limb(
          skin,
          [
            [0, 0, 0],
            [side * 0.2, -0.55, 0],
            [side * 0.15, -1, 0.3],
          ],
          0.21,
          0.16,
        )
        .lump(skin, 0.44, [side * 0.15, -1.05, 0.32]);
      if (side < 0) model.rod(paints.wood, [-0.15, -1.1, 0.1], [-0.15, -0.65, 1.2], 0.06, 0.18);
    },
    [0.66, 2, 0],
  ),
});

export const uprightShapes = { humanoid, skeleton, giant };
