/** A monster's `shape`, built from its `colour`. Each faces +z and stands on the origin. */
import { skull } from "./dressing";
import { glowing, paint, paints, shaded, type Model, type Paint, type Triple } from "./model";

export interface Limb {
  pivot: Triple;
  build: (model: Model) => void;
  axis: "x" | "y" | "z";
  /** In radians; the sign sets it against its fellow. */
  swing: number;
  /** It beats all the time, this fast. Others swing as the monster walks. */
  beat?: number;
  /** It is raised for a blow. */
  strikes?: boolean;
}

export interface Body {
  height: number;
  trunk: (model: Model) => void;
  limbs: Limb[];
}

type Shape = (skin: Paint, eyes: Paint) => Body;

const leather = paint("#4a3524");
const tooth = paint("#efe6cf", 0.15);

function pair(make: (side: number) => Limb): Limb[] {
  return [make(-1), make(1)];
}

function eyesAt(model: Model, eyes: Paint, [x, y, z]: Triple, size: number) {
  model.both((side) => model.gem(eyes, [size * 1.5, size, size], [side * x, y, z], [0, side * 0.4, side * 0.35]));
}

function fangs(model: Model, [x, y, z]: Triple, length: number) {
  model.both((side) =>
    model.rod(tooth, [side * x, y, z], [side * x * 1.1, y + length, z + 0.02], Math.abs(length) * 0.25, 0, 4),
  );
}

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

const shapes: Record<string, Shape> = { humanoid, skeleton, giant, beast, bat, insect, blob, serpent, fish, spirit };

export function bodyOf(shape: string, skin: Paint, eyes: Paint): Body {
  return ((Object.hasOwn(shapes, shape) && shapes[shape]) || humanoid)(skin, eyes);
}
