import { glowing, paints, shaded, type Paint, type Triple } from "../model";
import { eyesAt, fangs, pair, type Limb, type Shape } from "./anatomy";

const beast: Shape = (fur, eyes) => ({
  height: 1.2,
  trunk(model) {
    model
      .ball(fur, [0.5, 0.5, 1.1], [0, 0.66, -0.2])
      .ball(shaded(fur, 0.8), [0.62, 0.68, 0.66], [0, 0.74, 0.22])
      .ball(fur, [0.42, 0.38, 0.44], [0, 0.92, 0.6]);
    model
      .rod(fur, [0, 0.9, 0.7], [0, 0.85, 1.02], 0.13, 0.07)
      .lump(paints.black, 0.09, [0, 0.88, 1.03])
      .rod(shaded(fur, 0.6), [0, 0.8, 0.66], [0, 0.7, 0.94], 0.09, 0.04);
    model.both((side) => model.rod(fur, [side * 0.13, 1.04, 0.55], [side * 0.2, 1.28, 0.5], 0.085, 0, 4));
    model.limb(
      fur,
      [
        [0, 0.75, -0.7],
        [0, 0.85, -1],
        [0, 1.1, -1.2],
      ],
      0.07,
      0.01,
    );
    eyesAt(model, eyes, [0.11, 0.99, 0.775], 0.06);
    fangs(model, [0.05, 0.82, 0.96], -0.09);
  },
  limbs: [0.3, -0.5].flatMap((z) =>
    pair((side) => ({
      pivot: [side * 0.2, 0.6, z],
      axis: "x",
      swing: side * Math.sign(z) * 0.7,
      build: (model) =>
        model.limb(
          fur,
          [
            [0, 0, 0],
            [0, -0.3, -0.08],
            [0, -0.56, 0],
            [0, -0.58, 0.13],
          ],
          0.11,
          0.045,
        ),
    })),
  ),
});

const bat: Shape = (fur, eyes) => ({
  height: 0.5,
  trunk(model) {
    model.ball(fur, [0.28, 0.42, 0.28], [0, 0, 0]).ball(fur, 0.26, [0, 0.24, 0.07]);
    model.both((side) => model.rod(fur, [side * 0.07, 0.32, 0.06], [side * 0.15, 0.54, 0.06], 0.06, 0, 4));
    eyesAt(model, eyes, [0.055, 0.27, 0.185], 0.045);
    fangs(model, [0.035, 0.19, 0.18], -0.07);
  },
  limbs: pair((side) => ({
    pivot: [side * 0.1, 0.1, 0],
    axis: "y",
    swing: side * 0.7,
    beat: 13,
    build(model) {
      const wrist: Triple = [side * 0.36, 0.3, 0];
      const edge = [
        [0, 0.05],
        [0, -0.25],
        [0.2, -0.12],
        [0.36, -0.28],
        [0.48, -0.06],
        [0.7, -0.16],
        [0.72, 0.06],
        [0.92, 0.14],
      ] as const;
      model.sheet([wrist, ...edge.map(([x, y]): Triple => [side * x, y, 0])], shaded(fur, 1.3));
      model.limb(shaded(fur, 0.5), [[0, 0.05, 0], wrist, [side * 0.92, 0.14, 0]], 0.03, 0.01);
    },
  })),
});

const insect: Shape = (shell, eyes) => ({
  height: 1.1,
  trunk(model) {
    model
      .ball(glowing(shell, -1), [0.95, 0.72, 1.15], [0, 0.66, -0.45])
      .ball(shaded(shell, 0.6), [0.62, 0.5, 0.6], [0, 0.58, 0.22])
      .ball(shaded(shell, 0.4), 0.4, [0, 0.56, 0.58]);
    model.both((side) => {
      model.limb(
        paints.bone,
        [
          [side * 0.12, 0.48, 0.7],
          [side * 0.24, 0.44, 0.92],
          [side * 0.05, 0.42, 1.1],
        ],
        0.05,
        0,
      );
      model.limb(
        shell,
        [
          [side * 0.08, 0.72, 0.62],
          [side * 0.2, 1.05, 0.72],
          [side * 0.4, 1.12, 0.9],
        ],
        0.018,
        0.006,
      );
    });
    eyesAt(model, eyes, [0.11, 0.63, 0.73], 0.09);
  },
  limbs: pair((side) => ({
    pivot: [side * 0.2, 0.55, 0.1],
    axis: "y",
    swing: 0.3,
    build(model) {
      for (const z of [-0.6, 0, 0.55])
        model.limb(
          shaded(shell, 0.5),
          [
            [0, 0, z * 0.3],
            [side * 0.5, 0.3, z],
            [side * 0.8, -0.55, z * 1.4],
          ],
          0.055,
          0.015,
        );
    },
  })),
});

/** For an insect that flies. */
export function wings(colour: Paint): Limb[] {
  return pair((side) => ({
    pivot: [side * 0.15, 0.85, 0.1],
    axis: "y",
    swing: side * 0.5,
    beat: 10,
    build(model) {
      model
        .ball(colour, [1, 0.62, 0.04], [side * 0.52, 0.3, 0], [0, 0, side * 0.5])
        .ball(shaded(colour, 0.7), [0.7, 0.4, 0.04], [side * 0.42, -0.12, 0], [0, 0, side * -0.3]);
      model.ball(shaded(colour, 0.15), [0.22, 0.22, 0.06], [side * 0.68, 0.4, 0]);
    },
  }));
}

const blob: Shape = (slime, eyes) => ({
  height: 1.3,
  trunk(model) {
    const wet = glowing(slime, -1.5);
    model
      .ball(wet, [1.35, 1.5, 1.3], [0, 0.45, 0])
      .around(7, (index) => model.ball(wet, [0.7, 0.35 + (index % 3) * 0.16, 0.6], [0.58, 0.08, 0]));
    model
      .ball(paints.soot, [0.6, 0.26, 0.2], [0, 0.52, 0.58])
      .ball(wet, 0.4, [0.25, 1.1, -0.1])
      .lump(eyes, 0.1, [0.04, 1.02, 0.42]);
    eyesAt(model, eyes, [0.2, 0.84, 0.53], 0.13);
    fangs(model, [0.14, 0.63, 0.65], -0.14);
  },
  limbs: [],
});

const serpent: Shape = (scales, eyes) => ({
  height: 1.8,
  trunk: (model) =>
    model
      .ring(scales, 0.48, 0.17, [0, 0.1, -0.2], [Math.PI / 2, 0, 0])
      .ring(scales, 0.3, 0.15, [0, 0.3, -0.2], [1.4, 0, 0]),
  limbs: [
    {
      pivot: [0, 0.2, 0],
      axis: "z",
      swing: 0.16,
      beat: 2.4,
      build(model) {
        const neck: Triple[] = [
          [0, 0, 0],
          [0.08, 0.4, 0.16],
          [-0.06, 0.8, -0.04],
          [0, 1.15, -0.04],
          [0, 1.36, 0.2],
        ];
        model
          .limb(scales, neck, 0.19, 0.13)
          .ball(scales, [0.38, 0.24, 0.6], [0, 1.42, 0.36])
          .ball(shaded(scales, 1.6), [0.28, 0.12, 0.48], [0, 1.24, 0.34], [0.45, 0, 0]);
        for (const [x, y, z] of neck) model.gem(shaded(scales, 0.5), [0.04, 0.4, 0.4], [x, y + 0.05, z - 0.16]);
        eyesAt(model, eyes, [0.12, 1.5, 0.52], 0.07);
        fangs(model, [0.08, 1.36, 0.58], -0.14);
      },
    },
  ],
});

const fish: Shape = (scales, eyes) => ({
  height: 1.15,
  trunk(model) {
    model
      .ball(glowing(scales, -1), [0.62, 0.85, 1.3], [0, 0.45, 0])
      .ball(paints.soot, [0.42, 0.3, 0.3], [0, 0.4, 0.54])
      .gem(shaded(scales, 0.5), [0.05, 0.8, 0.9], [0, 0.85, -0.1]);
    model.both((side) =>
      model.gem(shaded(scales, 0.5), [0.6, 0.05, 0.35], [side * 0.4, 0.3, 0.1], [0, side * 0.5, side * -0.4]),
    );
    eyesAt(model, eyes, [0.19, 0.68, 0.42], 0.1);
    for (const x of [0.05, 0.14])
      for (const up of [-1, 1]) fangs(model, [x, 0.4 - up * 0.13, 0.68 - x * 0.3], up * 0.12);
  },
  limbs: [
    {
      pivot: [0, 0.45, -0.55],
      axis: "y",
      swing: 0.5,
      beat: 6,
      build: (model) =>
        model.sheet(
          [
            [0, 0, 0],
            [0, 0.45, -0.55],
            [0, 0, -0.38],
            [0, -0.4, -0.55],
          ],
          scales,
        ),
    },
  ],
});

const spirit: Shape = (light) => ({
  height: 0.7,
  trunk(model) {
    model
      .ball(glowing(light, 1.2), 0.55, [0, 0.25, 0])
      .around(5, (index) =>
        model.rod(glowing(light, 0.6), [0.12, 0.2, 0], [0.2, -0.4 - (index % 2) * 0.2, 0], 0.14, 0),
      );
    eyesAt(model, paints.black, [0.1, 0.3, 0.24], 0.11);
  },
  limbs: [],
});

export const beastShapes = { beast, bat, insect, blob, serpent, fish, spirit };
