/** What never moves: terrain, torch brackets, and the clutter that gives each theme its look. */
import type { Look } from "../../core/scene";
import { lanternHeight, torchHeight } from "./lighting";
import { glowing, paint, paints, shaded, type Model, type Triple } from "./model";
import type { Dice } from "./noise";
import { turnToward } from "./relief";
import type { Theme } from "./themes";

export interface Site {
  theme: Theme;
  dice: Dice;
  headroom: number;
  isCavern: boolean;
}

type Dresser = (model: Model, site: Site) => void;

const leaf = paint("#4f8a2e");
const bark = paint("#54402a");
const clearIce = paint("#b4defa", -1.5);

function repeat(count: number, build: (index: number) => void) {
  for (let index = 0; index < count; index++) build(index);
}

function anyTurn(dice: Dice): Triple {
  return [dice(0, 6), dice(0, 6), dice(0, 6)];
}

export function skull(model: Model, colour = paints.bone, eyes = paints.black): void {
  model.ball(colour, [0.26, 0.25, 0.28], [0, 0.16, 0]).box(colour, [0.14, 0.1, 0.13], [0, 0.05, 0.06]);
  model.both((side) => model.lump(eyes, 0.075, [side * 0.055, 0.155, 0.108])).gem(paints.black, 0.045, [0, 0.1, 0.13]);
}

export function bones(model: Model, dice: Dice): void {
  model.within([dice(-0.2, 0.2), 0, 0], dice(-0.8, 0.8), () => skull(model));
  repeat(4, () =>
    model.rod(paints.bone, [dice(-0.5, 0), 0.03, dice(-0.2, 0.3)], [dice(0.1, 0.5), 0.05, dice(-0.2, 0.3)], 0.022),
  );
}

/** The origin is at the foot of the wall. */
export function mountTorch(model: Model, { theme, dice, isCavern }: Site): void {
  if (isCavern) {
    model.lump(theme.rock, [1.3, 0.6, 0.9], [0, 0.05, 0.3]);
    repeat(7, (index) => {
      const [lean, length] = [(index - 3) * 0.2, dice(0.9, 1.5) - Math.abs(index - 3) * 0.2];
      const colour = shaded(paint(theme.accent, 0.5), dice(0.35, 1.1));
      model.gem(
        colour,
        [0.26, length * 1.3, 0.26],
        [lean * 0.9, length * 0.42, dice(0.3, 0.55)],
        [dice(0, 0.4), dice(0, 2), -lean],
      );
    });
    return;
  }
  model.box(paints.iron, [0.13, 0.42, 0.05], [0, torchHeight - 0.5, 0.02]);
  model.rod(paints.iron, [0, torchHeight - 0.42, 0], [0, torchHeight - 0.3, 0.27], 0.02);
  model.rod(paints.wood, [0, torchHeight - 0.7, 0.12], [0, torchHeight - 0.1, 0.33], 0.025, 0.04);
  model.lathe(paints.iron, [0.04, -0.16, 0.1, -0.06, 0.115, 0.04, 0, 0], 6, [0, torchHeight, 0.34]);
}

export function hangLantern(model: Model, { theme, headroom }: Site): void {
  model.rod(paints.iron, [0, lanternHeight + 0.4, 0], [0, headroom, 0], 0.018).within([0, lanternHeight, 0], 0, () => {
    model
      .lathe(paint(theme.flame, 1.1), [0.1, -0.2, 0.17, 0.2], 6)
      .lathe(paints.iron, [0, 0.2, 0.25, 0.2, 0, 0.44], 6)
      .lathe(paints.iron, [0, -0.36, 0.14, -0.2, 0, -0.2], 6);
    model.around(6, () => model.rod(paints.iron, [0.11, -0.2, 0], [0.18, 0.2, 0], 0.018));
  });
}

const banner: Dresser = (model, { theme }) => {
  const cloth = theme.name === "crypt" ? paint("#7a2226") : shaded(paint(theme.accent), 0.22);
  model.rod(paints.brass, [-0.68, 3.9, 0.12], [0.68, 3.9, 0.12], 0.03);
  repeat(6, (fold) => {
    const edge = (at: number, top: boolean): Triple => [
      at * 0.18 - 0.54,
      top ? 3.9 : 1.5 + Math.abs(at - 3) * 0.13,
      at % 2 ? 0.13 : 0.09,
    ];
    model.face([edge(fold, false), edge(fold + 1, false), edge(fold + 1, true), edge(fold, true)], cloth);
  });
  const thread = paint(theme.accent, -0.5);
  model
    .box(thread, [0.6, 0.12, 0.02], [0, 3.15, 0.14])
    .both((side) => model.box(thread, [0.11, 0.52, 0.02], [side * 0.17, 2.79, 0.14]));
};

const wallDressers: Record<Theme["name"], Dresser> = {
  crypt(model, { theme, dice }) {
    const stone = shaded(theme.trim, 0.75);
    model.box(paints.soot, [1.5, 0.6, 0.02], [0, 1.4, 0.01]).box(stone, [1.8, 0.12, 0.56], [0, 1.06, 0]);
    model
      .box(stone, [1.8, 0.14, 0.2], [0, 1.76, 0])
      .both((side) => model.box(stone, [0.14, 0.6, 0.16], [side * 0.8, 1.4, 0]));
    repeat(3, (index) => model.within([index * 0.42 - 0.42, 1.12, 0.13], dice(-0.5, 0.5), () => skull(model)));
  },
  fire(model, { dice, headroom }) {
    const [x, links] = [dice(-0.9, 0.9), Math.floor(dice(7, 13))];
    repeat(links, (link) =>
      model.ring(paints.iron, 0.075, 0.018, [x, headroom - 0.3 - link * 0.125, 0.24], [0, link * 1.57, 0]),
    );
    model
      .box(paint("#ff6a1c", 1.3), [0.9, 0.36, 0.02], [0, 0.62, 0.01])
      .box(paints.iron, [1.06, 0.07, 0.12], [0, 0.83, 0]);
    repeat(7, (bar) => model.box(paints.iron, [0.06, 0.44, 0.1], [bar * 0.16 - 0.48, 0.6, 0]));
  },
  ice(model, { dice, headroom }) {
    repeat(11, (index) => {
      const x = index * 0.24 - 1.2;
      model.rod(clearIce, [x, headroom, 0.22], [x, headroom - dice(0.5, 1.6), 0.22], dice(0.05, 0.12), 0, 5);
    });
    model.ball(paint("#dcebf7"), [dice(1.4, 2.4), 0.5, 1], [dice(-0.4, 0.4), -0.08, 0]);
  },
  water(model, { dice, headroom }) {
    const [x, copper] = [dice(-0.8, 0.8), paint("#4e8f7c", -0.7)];
    model.limb(
      copper,
      [
        [x, headroom, 0.16],
        [x, 0.9, 0.16],
        [x, 0.62, 0.4],
      ],
      0.11,
    );
    for (const y of [1.2, 2.6]) model.rod(paints.brass, [x, y, 0.16], [x, y + 0.1, 0.16], 0.15, 0.15, 8);
    model
      .ring(paint("#8a3a26", -0.4), 0.17, 0.025, [x, 1.7, 0.36])
      .rod(paints.iron, [x, 1.7, 0.2], [x, 1.7, 0.38], 0.04);
  },
  grove(model, { dice, headroom }) {
    repeat(3, () => {
      let x = dice(-1, 1);
      const points = [1, 0.75, 0.5, 0.25, 0].map((share): Triple => [
        (x += dice(-0.3, 0.3)),
        headroom * share,
        share ? 0.08 : 0.4,
      ]);
      model.limb(bark, points, dice(0.07, 0.14), 0.03);
      for (const [across, up] of points.slice(0, 4)) {
        repeat(3, () =>
          model.gem(
            shaded(leaf, dice(0.6, 1.4)),
            [0.3, 0.2, 0.05],
            [across + dice(-0.3, 0.3), up - dice(0, 0.6), 0.16],
            anyTurn(dice),
          ),
        );
      }
    });
  },
};

/** The origin is at the foot of the wall. */
export function dressWall(model: Model, site: Site, isRoom: boolean): void {
  const { theme, dice, isCavern } = site;
  const roll = dice();
  if (isCavern) {
    const x = dice(-1, 1);
    if (roll < 0.3 && isRoom)
      model.rod(theme.name === "ice" ? clearIce : theme.rock, [x, -0.5, 0.2], [x, dice(1, 2.2), 0.25], 0.4, 0.03);
    if (roll < 0.7)
      repeat(2, () =>
        model.lump(theme.rock, [dice(0.5, 1.2), dice(0.4, 0.9), 0.7], [dice(-1.2, 1.2), 0, 0.1], anyTurn(dice)),
      );
  } else if (roll < (theme.name === "ice" || theme.name === "grove" ? 0.42 : 0.17)) {
    wallDressers[theme.name](model, site);
  } else if (roll > 0.84 && isRoom) {
    banner(model, site);
  } else if (roll > 0.76) {
    repeat(4, () => model.lump(theme.rock, dice(0.14, 0.42), [dice(-0.7, 0.7), 0.06, dice(0.2, 0.45)], anyTurn(dice)));
  }
}

export function dressGround(model: Model, { theme, dice, headroom, isCavern }: Site): void {
  const spot = (): Triple => [dice(-1.1, 1.1), 0, dice(-1.1, 1.1)];
  if (isCavern && headroom > 4.4) {
    repeat(2, () => {
      const [x, , z] = spot();
      model.rod(
        theme.name === "ice" ? clearIce : theme.rock,
        [x, headroom + 0.8, z],
        [x, headroom - dice(0.6, 1.7), z],
        dice(0.25, 0.5),
        0,
      );
    });
  }
  if (theme.name === "grove" && !isCavern) {
    model.within(spot(), 0, () =>
      model.around(6, () => model.rod(leaf, [0.04, 0, 0], [dice(0.1, 0.25), dice(0.15, 0.4), 0], 0.025, 0, 3)),
    );
  }
}

const fixtures: Record<string, Dresser | undefined> = {
  pillar(model, { theme, headroom, dice }) {
    const top = headroom + 0.2;
    if (theme.name === "grove") {
      model.lathe(bark, [1.2, -0.4, 0.72, 0.6, 0.58, 2, 0.66, top - 1, 1.2, top + 0.6], 7);
      model.around(5, () =>
        model.limb(
          bark,
          [
            [0.4, 1.1, 0],
            [0.95, 0.35, dice(-0.2, 0.2)],
            [1.45, -0.1, 0],
          ],
          0.26,
          0.08,
        ),
      );
      return;
    }
    const stone = theme.name === "ice" ? clearIce : theme.trim;
    model.box(shaded(stone, 0.8), [1.9, 0.9, 1.9], [0, -0.05, 0]).box(shaded(stone, 0.8), [1.7, 1.2, 1.7], [0, top, 0]);
    const profile = [
      0.86,
      0.4,
      0.86,
      0.56,
      0.7,
      0.68,
      0.62,
      0.85,
      0.55,
      top - 1.2,
      0.64,
      top - 1.12,
      0.58,
      top - 1,
      0.82,
      top - 0.6,
    ];
    model.lathe(stone, profile, theme.name === "fire" ? 6 : 14);
  },
  statue(model, { theme }) {
    const stone = theme.name === "fire" ? paints.brass : theme.name === "ice" ? clearIce : shaded(theme.trim, 1.25);
    model.box(shaded(theme.trim, 0.8), [1.7, 0.7, 1.7], [0, -0.05, 0]).box(theme.trim, [1.3, 0.5, 1.3], [0, 0.55, 0]);
    model.lathe(stone, [0.55, 0.8, 0.42, 1.5, 0.33, 2.1, 0.46, 2.55, 0.2, 2.78, 0, 2.8], 9);
    model.ball(stone, [0.48, 0.6, 0.52], [0, 2.96, 0]).ball(paints.soot, [0.28, 0.36, 0.2], [0, 2.92, 0.18]);
    model.both((side) =>
      model.limb(
        stone,
        [
          [side * 0.42, 2.52, 0],
          [side * 0.46, 2.08, 0.22],
          [side * 0.06, 2.05, 0.52],
        ],
        0.15,
        0.09,
      ),
    );
    model.gem(stone, [0.2, 2.1, 0.06], [0, 1.75, 0.56]).box(stone, [0.5, 0.07, 0.08], [0, 1.88, 0.56]);
  },
  torch(model, { theme }) {
    model.lathe(shaded(theme.trim, 0.8), [0.95, -0.4, 0.95, 0.16, 0.7, 0.16, 0.7, 0.32, 0, 0.32], 8);
    model.around(3, () =>
      model.limb(
        paints.iron,
        [
          [0.5, 0.3, 0],
          [0.2, 0.75, 0],
          [0.42, 1.2, 0],
        ],
        0.045,
      ),
    );
    model.lathe(paints.iron, [0, 1, 0.38, 1.1, 0.58, 1.38, 0.62, 1.42, 0.5, 1.38], 10);
    model.ball(glowing(paint(theme.flame), 0.9), [0.95, 0.2, 0.95], [0, 1.37, 0]);
  },
  altar(model, { theme }) {
    model.box(shaded(theme.trim, 0.8), [2.5, 0.6, 1.9], [0, -0.1, 0]).box(theme.trim, [1.8, 0.8, 1], [0, 0.6, 0]);
    model
      .box(shaded(theme.trim, 1.2), [2.2, 0.16, 1.3], [0, 1.05, 0])
      .box(paint("#7a2226"), [0.7, 0.6, 1.33], [0, 0.84, 0]);
    model.lathe(paints.brass, [0.12, 0, 0.03, 0.06, 0.03, 0.18, 0.14, 0.36, 0, 0.3], 8, [0, 1.14, 0]);
    model.both((side) =>
      model
        .rod(paints.bone, [side * 0.8, 1.1, 0], [side * 0.8, 1.45, 0], 0.04)
        .gem(paints.amber, [0.05, 0.13, 0.05], [side * 0.8, 1.52, 0]),
    );
  },
  /** Chevrons that point to the front. */
  one_way(model) {
    model.box(paints.iron, [2.6, 0.06, 2.9], [0, 0, 0]);
    for (const z of [-0.9, 0, 0.9])
      model.both((side) =>
        model.box(glowing(paints.amber, 0.7), [1.05, 0.08, 0.13], [side * 0.42, 0.02, z], [0, side * 0.6, 0]),
      );
  },
  rubble(model, { theme, dice }) {
    model.lump(shaded(theme.rock, 0.8), [2.7, 3.4, 2.7], [0, 0.2, 0], [0, dice(0, 6), 0]);
    repeat(22, () => {
      const [x, z] = [dice(-1.15, 1.15), dice(-1.15, 1.15)];
      model.lump(
        shaded(theme.rock, dice(0.7, 1.5)),
        dice(0.5, 1),
        [x, dice(0.4, 1) * (2.2 - 1.5 * Math.max(Math.abs(x), Math.abs(z))), z],
        anyTurn(dice),
      );
    });
  },
  /** The user's own obstacle, which could be anything: a thicket says "not this way" for most. */
  ground(model, { dice }) {
    repeat(24, () => {
      const point = (height: number): Triple => [dice(-1.35, 1.35), height, dice(-1.35, 1.35)];
      const [root, bend] = [point(-0.2), point(dice(0.6, 1.3))];
      const top: Triple = [(root[0] + bend[0]) / 2, bend[1], (root[2] + bend[2]) / 2];
      model.limb(bark, [root, top, [bend[0], bend[1] * 0.6, bend[2]]], 0.06, 0.01);
      repeat(3, () =>
        model.rod(
          paint("#a04a34"),
          top,
          [top[0] + dice(-0.25, 0.25), top[1] + dice(0, 0.25), top[2] + dice(-0.25, 0.25)],
          0.03,
          0,
          3,
        ),
      );
      model.gem(shaded(leaf, dice(0.3, 0.8)), [1, 0.6, 0.8], point(dice(0.1, 0.5)), anyTurn(dice));
    });
  },
};

export function furnishTerrain(model: Model, { symbol, facing = "south" }: Look, site: Site): void {
  model.within([0, 0, 0], turnToward(facing), () => fixtures[symbol]?.(model, site));
}
