/** Stones, plates, blocks and switches. */
import type { Object3D } from "three";
import { sameSquare, type Square } from "../../core/geometry";
import { has } from "../../core/scene";
import type { Puzzle } from "../game/state";
import { flat, glowing, paint, paints, shaded, type Model, type Paint } from "./model";
import { approach } from "./noise";
import type { Builder, Moment, Prop } from "./prop";
import { label, pedestal, sparkle } from "./things";

function puzzleOf({ sprite, relief }: Prop, { state }: Moment): Puzzle | undefined {
  return state.puzzles?.find(({ room }) => room === relief.level.roomAt(sprite)?.number);
}

const plate: Builder = (prop) => {
  const inlay = (colour: Paint) => (model: Model) =>
    model.around(4, () => model.box(colour, [2.62, 0.05, 0.07], [0, 0.04, 1.28]));
  prop.add(
    (model) =>
      model
        .box(paints.iron, [2.5, 0.1, 2.5], [0, 0, 0])
        .ring(paints.brass, 0.6, 0.05, [0, 0.05, 0], flat)
        .gem(paints.brass, [0.6, 0.06, 0.6], [0, 0.06, 0]),
    "fitting",
  );
  const [bare, pressed] = [prop.add(inlay(glowing(paints.amber, 0.9))), prop.add(inlay(paints.green))];
  return (moment) => {
    const puzzle = puzzleOf(prop, moment);
    pressed.visible = Boolean(
      puzzle && (puzzle.solved || puzzle.blocks.some((block) => sameSquare(block, prop.sprite))),
    );
    bare.visible = !pressed.visible;
    // Seen over the top of a block.
    if (bare.visible)
      moment.effects.spray(prop.place([0, 0, 0]), paints.amber, {
        count: 14,
        life: 2.6,
        spread: 1,
        rise: 3,
        size: 0.04,
      });
  };
};

/** A lit one has a flame, and not just another colour. */
const lampSwitch: Builder = (prop) => {
  prop.add((model) => {
    pedestal(model, prop.theme.trim, 0.8);
    model.lathe(paints.brass, [0.08, 0.8, 0.28, 1, 0.24, 1, 0, 0.9], 10);
  });
  return (moment) => {
    if (!puzzleOf(prop, moment)?.switches.some((each) => each.lit && sameSquare(each, prop.sprite))) return;
    moment.effects.flame(prop.place([0, 0.95, 0]), 0.18, paint("#a8d8ff"));
    moment.effects.light(prop.place([0, 1.4, 0]), shaded(paints.magic, 1.2), 3.6);
  };
};

/** Blocks and crates have no names, so one that has left its square goes to a square that has gained one. */
export function pushables(prop: Prop, shape: (model: Model) => void) {
  const bodies: { mesh: Object3D; at: Square }[] = [];
  /** `sunk` runs from 0 to 1, when they are under the ground. */
  return (moment: Moment, wanted: Square[], sunk: number): void => {
    bodies.push(...wanted.slice(bodies.length).map((at) => ({ mesh: prop.add(shape, "fitting"), at })));
    const vacant = wanted.filter((square) => !bodies.some(({ at }) => sameSquare(at, square)));
    for (const body of bodies) {
      if (sunk === 0 && !wanted.some((square) => sameSquare(square, body.at))) body.at = vacant.shift() ?? body.at;
      const [[x, y, z], { position }, origin] = [moment.relief.centreOf(body.at), body.mesh, prop.group.position];
      const most = moment.seconds * 9;
      position.set(
        approach(position.x, x - origin.x, most),
        y - origin.y - sunk * 1.4,
        approach(position.z, z - origin.z, most),
      );
      body.mesh.visible = sunk < 1;
    }
  };
}

export function buildBlocks(prop: Prop): (moment: Moment) => void {
  const shape = (model: Model) => {
    model
      .box(shaded(prop.theme.trim, 1.15), [2.1, 1.25, 2.1], [0, 0.62, 0])
      .ring(paints.brass, 0.5, 0.04, [0, 1.25, 0], flat);
    model.around(4, () =>
      model
        .box(paints.iron, [0.18, 1.3, 0.18], [1, 0.63, 1])
        .box(paints.iron, [2, 0.12, 0.14], [0, 1.22, 1])
        .ring(paints.brass, 0.26, 0.04, [0, 0.62, 1.05]),
    );
  };
  const show = pushables(prop, (model) => model.within([0, 0, 0], 0, shape, [1, 0.8, 1]));
  let sunk = 0;
  return (moment) => {
    const { solved = false, blocks = [] } = puzzleOf(prop, moment) ?? {};
    sunk = approach(sunk, solved ? 1 : 0, moment.seconds / 1.6);
    show(moment, blocks, sunk);
  };
}

/** A standing stone, whose runes go out once it has been read or solved. */
const stone: Builder = (prop) => {
  const isPuzzle = has(prop.sprite, "puzzle");
  const colour = isPuzzle ? paint("#c08cff", 1.6) : paints.magic;
  prop.add((model) => model.lathe(prop.theme.trim, [0.7, -0.3, 0.7, 0.14, 0.44, 0.14, 0.3, 1.2, 0, 1.42], 4));
  const runes = (ink: Paint) => (model: Model) =>
    model.around(4, (face) => {
      for (let mark = 0; mark < 12; mark++) {
        const y = 0.45 + Math.floor(mark / 3) * 0.19;
        model.box(
          ink,
          [0.018, 0.11, 0.02],
          [((mark % 3) - 1) * 0.1, y, 0.326 - y * 0.094],
          [0, 0, ((mark * 5 + face) % 4) * 0.6 - 0.9],
        );
      }
    });
  const [waiting, done, showLabel] = [
    prop.add(runes(colour)),
    prop.add(runes(glowing(paints.green, 0.5))),
    label(prop, 1.2),
  ];
  return (moment) => {
    done.visible = isPuzzle ? puzzleOf(prop, moment)?.solved === true : prop.isDone(moment);
    waiting.visible = !done.visible;
    showLabel(moment);
    if (waiting.visible)
      moment.effects.spray(prop.place([0, 1, 0]), colour, { count: 7, life: 2.5, spread: 0.6, rise: 1, size: 0.022 });
    moment.effects.spray(
      prop.place([0, 1, 0]),
      paints.green,
      { ...sparkle, count: 50, life: 1.6, spread: 3, rise: 2.5 },
      moment.since("puzzle.solved", prop.subject),
    );
  };
};

/** The blocks themselves move about, so their puzzle shows them. */
const underBlock: Builder = (prop) => (prop.fields.on_plate ? plate(prop) : undefined);

export const puzzleBuilders = { block: underBlock, switch: lampSwitch, word: stone, puzzle: stone, plate };
