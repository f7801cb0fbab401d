/** Controls, triggers, teleporters, pressure plates and crates. */
import { sameSquare } from "../../core/geometry";
import { namesUsedIn } from "../../core/language";
import { has } from "../../core/scene";
import { cratesIn, squareOf } from "../game/state";
import { flat, glowing, paint, paints, shaded, type Model } from "./model";
import { approach } from "./noise";
import type { Builder } from "./prop";
import { pushables } from "./puzzles";
import { label, pedestal, sparkle } from "./things";

const violet = paint("#b07cff", 1.5);
const crystalColours = ["#ff5a3c", "#4aa8ff", "#58e070", "#ffd24a", "#d07cff"].map((each) => paint(each, 0.9));

/** A crystal over a wheel. The wheel turns at each use, and the crystal takes another colour with each value. */
const control: Builder = (prop) => {
  prop.add((model) => pedestal(model, prop.theme.trim, 0.75));
  const wheel = prop.add((model) =>
    model
      .ring(paints.brass, 0.42, 0.035, [0, 0.82, 0], flat)
      .around(6, () => model.rod(paints.iron, [0, 0.82, 0], [0.52, 0.82, 0], 0.025)),
  );
  const crystals = [...crystalColours, paints.iron].map((colour) =>
    prop.add((model) => model.gem(colour, [0.4, 0.66, 0.4], [0, 1.25, 0])),
  );
  const [showLabel, [variable = ""]] = [label(prop, 1.25), namesUsedIn(prop.fields.does)];
  const valuesSeen: unknown[] = [false, true];
  return (moment) => {
    const value = moment.state.values[variable] ?? false;
    if (!valuesSeen.includes(value)) valuesSeen.push(value);
    const shown =
      prop.isDone(moment) && prop.fields.once
        ? crystalColours.length
        : valuesSeen.indexOf(value) % crystalColours.length;
    const [used, colour] = [moment.since("thing.used", prop.subject), crystalColours[shown]];
    crystals.forEach((crystal, index) => {
      crystal.visible = index === shown;
      crystal.rotation.y = colour ? moment.clock * 0.7 : 0;
    });
    wheel.rotation.y = Math.min(used / 0.6, 1) * Math.PI;
    showLabel(moment);
    if (!colour) return;
    moment.effects.glow(prop.place([0, 1.25, 0]), 0.8, colour, 0.18);
    moment.effects.spray(prop.place([0, 1.2, 0]), colour, sparkle, used);
  };
};

/** A tripwire, which only a sharp eye sees. An adventure's own triggers have no body. */
const trigger: Builder = (prop) => {
  if (!has(prop.sprite, "automatic")) return undefined;
  prop.add((model) =>
    model.around(4, () =>
      model
        .rod(paints.iron, [1.2, -0.1, 1.2], [1.2, 0.16, 1.2], 0.03)
        .rod(paints.steel, [1.2, 0.13, 1.2], [0, 0.13, 0], 0.006),
    ),
  );
  return ({ effects, since }) =>
    effects.spray(
      prop.place([0, 0.1, 0]),
      paints.amber,
      { ...sparkle, count: 40, spread: 1.8 },
      since("trigger.fired", prop.subject),
    );
};

const teleporter: Builder = (prop) => {
  prop.add((model) => {
    model.lathe(shaded(prop.theme.trim, 0.6), [1.3, -0.3, 1.3, 0.08, 0, 0.08], 16);
    for (const radius of [0.45, 1.1]) model.ring(violet, radius, 0.035, [0, 0.09, 0], flat);
    model.around(8, () => model.gem(violet, [0.12, 0.04, 0.4], [0, 0.09, 0.78]));
  }, "fitting");
  const showLabel = label(prop, 1.2);
  return (moment) => {
    showLabel(moment);
    moment.effects.light(prop.place([0, 0.8, 0]), shaded(violet, 1.2), 4);
    moment.effects.spray(prop.place([0, 0.1, 0]), violet, { count: 36, life: 1.8, spread: 1, rise: 3.4, size: 0.045 });
  };
};

const pressurePlate: Builder = (prop) => {
  const slab = prop.add(
    (model) => model.box(paints.iron, [2.3, 0.24, 2.3], [0, 0, 0]).gem(paints.brass, [1, 0.08, 1], [0, 0.12, 0]),
    "fitting",
  );
  const [up, down] = [glowing(paints.amber, 0.9), paints.green].map((colour) =>
    prop.add((model) => model.around(4, () => model.box(colour, [2.62, 0.05, 0.07], [0, 0.03, 1.28]))),
  );
  const showLabel = label(prop, 0.7);
  return (moment) => {
    const isDown = [squareOf(moment.state), ...cratesIn(moment.state)].some((each) => sameSquare(each, prop.sprite));
    slab.position.y = approach(slab.position.y, isDown ? -0.1 : 0, moment.seconds);
    if (up && down) [up.visible, down.visible] = [!isDown, isDown];
    showLabel(moment, !isDown);
  };
};

function crateShape(model: Model) {
  const batten = shaded(paints.wood, 0.6);
  model.box(shaded(paints.wood, 1.3), [1.9, 1.2, 1.9], [0, 0.6, 0]);
  model.around(4, () => {
    model.box(batten, [0.2, 1.26, 0.2], [0.9, 0.62, 0.9]).box(batten, [2, 0.14, 0.08], [0, 0.62, 0.95], [0, 0, 0.55]);
    for (const y of [0.08, 1.18]) model.box(batten, [1.9, 0.16, 0.2], [0, y, 0.89]);
  });
}

/** All the crates of a floor, which may be far from their first squares. */
export const buildCrates: Builder = (prop) => {
  const show = pushables(prop, crateShape);
  return (moment) => show(moment, cratesIn(moment.state), 0);
};

/** A target over whatever can be used from afar. */
export const buildTarget: Builder = (prop) => {
  const red = paint("#ff4030", 1.1);
  const target = prop.add((model) =>
    model.ring(red, 0.3, 0.03, [0, 2, 0]).ring(paint("#fff0d8", 1), 0.18, 0.025, [0, 2, 0]).ball(red, 0.14, [0, 2, 0]),
  );
  return (moment) => {
    target.visible = !prop.isDone(moment);
    prop.face(target, moment);
  };
};

export const mechanismBuilders = { control, trigger, teleporter, pressure_plate: pressurePlate };
