import { Group, Vector3 } from "three";
import { steps } from "../../core/geometry";
import { turnBetween } from "../game/sight";
import type { Monster } from "../game/state";
import { beastShapes, wings } from "./bodies/beasts";
import { uprightShapes } from "./bodies/upright";
import { bones } from "./dressing";
import type { Effects } from "./effects";
import { paint, paints, shaded } from "./model";
import { approach, diceFor } from "./noise";
import type { Animation, Moment, Prop } from "./prop";
import { squareSize } from "./relief";
import { gold, keyShape } from "./things";

const shapes = new Map(Object.entries({ ...uprightShapes, ...beastShapes }));
/** A monster on the party's own square is shown this far off, in metres. */
const armsLength = 1.9;

/** Rises to 1 and falls again in `length` seconds. */
function pulse(age: number, length: number): number {
  return age < length ? Math.sin(Math.sqrt(age / length) * Math.PI) : 0;
}

/** The party's blow: a streak that is drawn across the monster, and fades from its tail. */
function slash(prop: Prop, height: number, age: number, effects: Effects) {
  for (let index = 0; age < 0.4 && index < 28; index++) {
    const along = index / 28;
    const life = 1 - (age - along * 0.1) / 0.25;
    const at = prop.place([0.8 - along * 1.6, height + 0.7 - along * along * 1.3, 0.7]);
    if (life > 0 && life <= 1) effects.spark(at, 0.1 * life * Math.sin(along * Math.PI), paints.steel);
  }
}

/** The living body, which is made again if its temper changes: a foe's eyes are red. */
function buildFigure(prop: Prop, monster: Monster) {
  const skin = paint(/^#[\da-f]{6}$/i.test(monster.colour ?? "") ? (monster.colour ?? "") : "#8a7f70");
  const body = (shapes.get(monster.shape ?? "") ?? uprightShapes.humanoid)(
    skin,
    monster.hostile ? paint("#ff3818", 3) : paint("#28a8ff", 1.2),
  );
  const [flies, flash, group] = [monster.movement === "flies", new Vector3(), new Group()];
  const material = prop.materials.surface("furniture", flash);
  const size = monster.boss ? Math.min(1.9, 3.1 / body.height) : 1.08;
  const limbs = [...body.limbs, ...(flies && monster.shape === "insect" ? wings(skin) : [])].map((limb) => {
    const mesh = prop.materials.mesh(limb.build, material);
    mesh.position.set(...limb.pivot);
    return { ...limb, mesh };
  });
  const trunk = prop.materials.mesh((model) => {
    body.trunk(model);
    if (!monster.boss) return;
    model.within([0, body.height - 0.06, 0.05], 0, () =>
      model
        .lathe(gold, [0.17, 0, 0.19, 0.07], 8)
        .around(6, () => model.rod(gold, [0.17, 0.05, 0], [0.21, 0.22, 0], 0.04, 0, 4)),
    );
  }, material);
  group.add(trunk, ...limbs.map(({ mesh }) => mesh)).scale.setScalar(size);
  prop.group.add(group);
  const hover = flies ? Math.max(0.3, 1.6 - body.height * size * 0.7) : 0;
  return { group, limbs, flash, size, hover, skin, top: hover + body.height * size, isHostile: monster.hostile };
}

export function buildMonster(prop: Prop, first: Monster, millimetresEach: number): Animation {
  const { id } = first;
  const { group, materials } = prop;
  let figure = first.stance === "dead" ? undefined : buildFigure(prop, first);
  const shadow = materials
    .stain("#00000024", 1.7)
    .translateY(0.04)
    .rotateX(-Math.PI / 2);
  const remains = prop.add((model) => bones(model, diceFor(first.thing)));
  const burden = new Group();
  const key = prop.add((model) => keyShape(model, gold), "furniture", burden);
  const badges = prop.sprite.badges.slice(0, 4);
  prop.addBadges(badges, 0.28, [0.22 + 0.15 * badges.length, 0.1, 0], burden);
  group.add(shadow, burden);
  let [stride, fallen] = [0, 0];

  function move(monster: Monster, { timeline, relief, eye, seconds }: Moment): boolean {
    const { x, y } =
      monster.stance === "dead" ? { x: monster.x + 0.5, y: monster.y + 0.5 } : timeline.positionOf(monster);
    const scale = monster.stance === "dead" ? 1 : 1 / millimetresEach;
    const at = new Vector3(
      x * scale * squareSize,
      relief.footing({ x: x * scale, y: y * scale }),
      y * scale * squareSize,
    );
    const away = at.clone().sub(eye).setY(0);
    if (monster.stance !== "dead" && away.length() < armsLength) at.add(away.clone().setLength(armsLength)).sub(away);
    const isWalking = seconds < 1 && at.distanceTo(group.position) > seconds * 0.6;
    group.position.lerp(at, 1 - Math.exp(-seconds * 14));
    const watches = monster.stance === "alert" || (monster.stance === "idle" && away.length() < 14);
    const way = steps[monster.facing ?? "south"];
    const heading = watches ? Math.atan2(-away.x, -away.z) : Math.atan2(way.x, way.y);
    if (monster.stance !== "dead")
      group.rotation.y += turnBetween(group.rotation.y, heading) * (1 - Math.exp(-seconds * 7));
    return isWalking;
  }

  function pose(monster: Monster, isWalking: boolean, { clock, seconds, since, effects }: Moment) {
    if (!figure) return;
    const { limbs, hover, size, top } = figure;
    const [blow, wound] = [pulse(since("monster.struck", id), 0.45), pulse(since("monster.damaged", id), 0.35)];
    const [time, isAsleep] = [clock + first.thing, monster.stance === "asleep"];
    stride = approach(stride, isWalking ? 1 : 0, seconds * 5);
    fallen = approach(fallen, monster.stance === "dead" ? 1 : isAsleep ? 0.3 : 0, seconds * 1.8);
    for (const { mesh, axis, swing, beat, strikes } of limbs) {
      const raised = strikes ? (monster.stance === "alert" ? 0.7 : 0) + blow * 1.3 : 0;
      mesh.rotation[axis] =
        swing * (beat ? Math.sin(time * beat) * (isAsleep ? 0.1 : 1) : Math.sin(time * 9) * stride) - raised;
    }
    const bob = hover > 0 ? 0.12 * Math.sin(time * 3) : 0.04 * stride * Math.abs(Math.sin(time * 9));
    figure.group.position.set(0, (hover + bob) * Math.max(0, 1 - fallen * 3), blow * 0.8 - wound * 0.25);
    figure.group.rotation.x = blow * 0.25 - wound * 0.25 + (isAsleep ? 0.35 : -fallen);
    figure.group.scale.y = size * (1 - fallen * 0.9 + 0.018 * Math.sin(time * 2.4));
    figure.group.visible = fallen < 1;
    figure.flash.set(wound * 0.9, wound * 0.3, wound * 0.2);
    const heart = prop.place([0, (top + hover) / 2, 0]);
    effects.spray(
      heart,
      paint("#ffd9a0"),
      { count: 14, life: 0.4, spread: 0.9, rise: 0.5, size: 0.05 },
      since("monster.damaged", id),
    );
    effects.spray(
      heart,
      shaded(figure.skin, 0.4),
      { count: 10, life: 1, spread: 0.9, rise: 0.7, size: 0.3, endSize: 0.7, opacity: 0.6 },
      since("monster.defeated", id),
    );
    slash(prop, (top + hover) / 2, since("monster.damaged", id), effects);
    if (isAsleep)
      effects.spray(prop.place([0, top * 0.7, 0.3]), paints.magic, {
        count: 3,
        life: 2.5,
        spread: 0.25,
        rise: 1,
        size: 0.02,
        endSize: 0.08,
      });
    if (monster.shape === "spirit") effects.glow(heart, 1.1, figure.skin, 0.3);
  }

  return (moment) => {
    const monster = moment.state.monsters?.find((each) => each.id === id);
    if (!monster) return;
    const isDead = monster.stance === "dead";
    if (figure && !isDead && figure.isHostile !== monster.hostile) {
      figure.group.visible = false;
      figure = buildFigure(prop, monster);
    }
    pose(monster, move(monster, moment), moment);
    remains.visible = isDead;
    shadow.visible = !isDead && monster.movement !== "swims";
    burden.visible = isDead ? Boolean(monster.to_pick_up) : monster.carries.length > 0;
    burden.position.y =
      (isDead || !figure ? 0.8 : Math.min(figure.top + 0.4, 2.75)) + 0.04 * Math.sin(moment.clock * 2);
    burden.position.x = !isDead && figure && figure.top > 2.35 ? 0.9 : 0;
    key.rotation.y = moment.clock * 1.5;
    prop.face(burden, moment);
    if (burden.visible) moment.effects.glow(prop.place([burden.position.x, burden.position.y, 0]), 0.6, gold, 0.15);
  };
}
