/** What stands on a square to be taken, worked or walked into. */
import { Group } from "three";
import { sameSquare, sides, type Square } from "../../core/geometry";
import type { Badge } from "../../core/scene";
import type { Puzzle } from "../game/state";
import { flat, glowing, paint, paints, shaded, type Model, type Paint } from "./model";
import { approach, mix } from "./noise";
import type { Builder, Moment, Prop } from "./prop";
import { across, turnToward } from "./relief";

const gold = paint("#ffc94a", 0.5);
const sparkle = { count: 22, life: 0.8, spread: 0.7, rise: 1, size: 0.045 };

export function keyShape(model: Model, colour: Paint): void {
  model.ring(colour, 0.11, 0.03, [0, 0.2, 0]).rod(colour, [0, 0.1, 0], [0, -0.3, 0], 0.026);
  model.box(colour, [0.13, 0.045, 0.04], [0.07, -0.27, 0]).box(colour, [0.1, 0.045, 0.04], [0.06, -0.18, 0]);
}

function pedestal(model: Model, stone: Paint, height: number) {
  model.lathe(
    stone,
    [0.46, -0.3, 0.46, 0.12, 0.3, 0.2, 0.22, height - 0.16, 0.36, height - 0.08, 0.36, height, 0, height],
    8,
  );
}

/** Turns its front to the most open ground, which is where the party will come from. */
function faceTheRoom({ sprite, relief: { level }, group }: Prop) {
  const backing = sides.findIndex(
    (side, index) => level.hasWall(sprite, side) && !level.hasWall(sprite, sides[(index + 2) % 4] ?? side),
  );
  group.rotation.y = turnToward(sides[(backing + 2) % 4] ?? "south") + (backing < 0 ? -Math.PI / 2 : 0);
}

/** Badges that float over a thing, and turn to the eye. */
function label(
  prop: Prop,
  height: number,
  badges: Badge[] = prop.sprite.badges,
): (moment: Moment, isShown?: boolean) => void {
  const row = prop.addBadges(badges.slice(0, 4), 0.24, [0, height, 0]);
  return (moment, isShown = true) => {
    row.visible = isShown;
    prop.face(row, moment);
  };
}

function prize(shape: (model: Model) => void): Builder {
  return (prop) => {
    prop.add((model) => pedestal(model, prop.theme.trim, 0.7));
    const [item, showLabel] = [prop.add(shape), label(prop, 1.66)];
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
    model.both((side) => model.rod(paints.brass, [0, 0.68, side * 0.06], [0, 0.68, side * 0.11], 0.25, 0.25, 14));
  });
  const handle = prop.add((model) =>
    model
      .rod(paints.steel, [0, 0, 0], [0, 0.62, 0], 0.028)
      .rod(paint("#a8281e", -0.6), [0, 0.56, 0], [0, 0.8, 0], 0.045, 0.055, 8),
  );
  const showLabel = label(prop, 1.66);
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

/** A standing stone, whose runes go out once it has been read or solved. */
const stone: Builder = (prop) => {
  const isPuzzle = prop.sprite.symbol === "puzzle";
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
    label(prop, 1.7),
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
  const showLabel = label(prop, 1.15);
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
      .gem(glowing(gold, 0.9), [0.5, 0.9, 0.5], [0, 0, 0])
      .ring(paints.brass, 0.58, 0.025, [0, 0, 0], [0.5, 0, 0])
      .ring(paints.brass, 0.68, 0.025, [0, 0, 0], [2, 0.6, 0]),
  );
  return ({ effects, clock }) => {
    star.position.y = 1.5 + 0.08 * Math.sin(clock * 1.5);
    star.rotation.y = clock * 0.8;
    effects.glow(prop.place([0, 1.5, 0]), 1.7, gold, 0.3);
    effects.spray(prop.place([0, 0.2, 0]), gold, { count: 30, life: 3, spread: 1.1, rise: 4, size: 0.03 });
  };
};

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

/** The blocks of a puzzle have no names, so each is shown by whichever was nearest to it. */
export function buildBlocks(prop: Prop): (moment: Moment) => void {
  const blocks: { group: Group; at: Square }[] = [];
  const stone = shaded(prop.theme.trim, 1.15);
  const make = (at: Square) => {
    const group = new Group();
    prop.add(
      (model) => {
        model.box(stone, [2.1, 1.25, 2.1], [0, 0.62, 0]).ring(paints.brass, 0.5, 0.04, [0, 1.25, 0], flat);
        model.around(4, () =>
          model
            .box(paints.iron, [0.18, 1.3, 0.18], [1, 0.63, 1])
            .box(paints.iron, [2, 0.12, 0.14], [0, 1.22, 1])
            .ring(paints.brass, 0.26, 0.04, [0, 0.62, 1.05]),
        );
      },
      "fitting",
      group,
    );
    prop.group.add(group);
    return { group, at };
  };
  let sunk = 0;
  return (moment) => {
    const { solved = false, blocks: wanted = [] } = puzzleOf(prop, moment) ?? {};
    blocks.push(...wanted.slice(blocks.length).map(make));
    const vacant = wanted.filter((square) => !blocks.some(({ at }) => sameSquare(at, square)));
    sunk = approach(sunk, solved ? 1 : 0, moment.seconds / 1.6);
    for (const block of blocks) {
      if (!solved && !wanted.some((square) => sameSquare(square, block.at))) block.at = vacant.shift() ?? block.at;
      const [[x, y, z], { position }, origin] = [moment.relief.centreOf(block.at), block.group, prop.group.position];
      const most = moment.seconds * 9;
      position.set(
        approach(position.x, x - origin.x, most),
        y - origin.y - sunk * 1.4,
        approach(position.z, z - origin.z, most),
      );
      block.group.visible = sunk < 1;
    }
  };
}

const start: Builder = (prop) => {
  prop.add(
    (model) =>
      model
        .ring(paints.brass, 0.9, 0.03, [0, 0, 0], flat)
        .around(4, () => model.gem(paints.brass, [0.24, 0.05, 1.1], [0, 0, 0.3])),
    "fitting",
  );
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
  block: ((prop) => (prop.sprite.note.includes("on a plate") ? plate(prop) : undefined)) satisfies Builder,
  switch: lampSwitch,
  word: stone,
  puzzle: stone,
  treasure: chest,
  rest_station: restStation,
  stairs_down: stairs(-1),
  stairs_up: stairs(1),
  ...{ lever, chest, fountain, goal, chute, lift, plate, start },
  ...{ dark: unseen, wall: unseen, trigger: unseen, monster: unseen, boss: unseen, npc: unseen },
};
