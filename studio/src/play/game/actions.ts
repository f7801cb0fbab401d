/** The commands that are worth offering where the party stands. Whether one works is for the core to say. */
import type { Command } from "../../core/wire";
import { sameSquare, sides, step, type Side, type Square } from "../../core/geometry";
import type { Sprite } from "../../core/scene";
import { inWords } from "../../ui/words";
import type { Session } from "./session";
import { castRay, headingOf, headingToward, sideOf, turnBetween, vectorOf } from "./sight";
import { isAfoot, puzzleHere, squareOf, type Door, type GameState, type Item, type Monster } from "./state";

export interface Action {
  verb: string;
  /** What it is done to. */
  detail: string;
  /** Without one, the player is asked for a word to speak. */
  command?: Command;
  /** Never the one that a click or the use key does. */
  isMinor?: boolean;
}

function action(verb: string, detail: string, command_type: Command["command_type"], fields = {}): Action {
  return { verb, detail, command: { command_type, ...fields } as Command };
}

function minor(offered: Action): Action {
  return { ...offered, isMinor: true };
}

/** Of the monsters in reach, the one to deal with: a foe before a friend, and then the one most nearly ahead. */
export function monsterAtHand({ position, heading }: Session, { monsters = [] }: GameState): Monster | undefined {
  const rank = ({ x, y, stance }: Monster) =>
    Math.abs(turnBetween(heading, headingOf({ x: x + 0.5 - position.x, y: y + 0.5 - position.y }))) +
    (stance === "alert" ? 0 : 4);
  return monsters.filter((monster) => monster.in_reach).sort((one, other) => rank(one) - rank(other))[0];
}

function monsterActions({ id, name, hostile, price, carries }: Monster): Action[] {
  const target = { monster_id: id };
  const attack = action("Attack", name, "attack", target);
  return [
    ...(typeof price === "number" ? [action("Pay", `${price} gold to the ${name}`, "pay", target)] : []),
    ...(hostile ? [attack] : []),
    ...(carries.length > 0 ? [minor(action("Steal", "", "steal", target))] : []),
    ...(hostile ? [] : [minor({ ...attack, detail: "" })]),
  ];
}

function describeDoor(door: Door, { legend, badges, symbol }: Sprite): string {
  if (symbol !== "door_all") return [legend, badges.map((badge) => badge.label).join(" or ")].join(" ").trim();
  return `${legend}: ${door.lamps.filter((lamp) => lamp !== "off").length} of ${door.lamps.length} lamps lit`;
}

function doorActions({ level }: Session, state: GameState, direction: Side): Action[] {
  const { door, sprite } = level.doorToward(squareOf(state), direction, state) ?? {};
  if (!door || !sprite) return [];
  const name = describeDoor(door, sprite);
  if (door.open) {
    const canWedge = !door.wedged && state.party.some((member) => member.items.iron_spikes);
    return [
      ...(door.opened_by_party && !door.lamps.length ? [action("Shut", "", "close_door", { direction })] : []),
      ...(canWedge ? [action("Wedge", "", "wedge_door", { direction })] : []),
    ].map(minor);
  }
  const { locked, stuck } = level.fieldsOf(door);
  const attempt = { direction, character_id: state.party.find((member) => member.hit_points > 0)?.id };
  if (sprite.symbol === "door_word") return [{ verb: "Speak", detail: name }];
  if (locked && !door.unlocked) return [action("Pick the lock", name, "pick_lock", attempt)];
  return [stuck ? action("Force", name, "force_door", attempt) : action("Open", name, "open_door", { direction })];
}

function actionsToward(session: Session, state: GameState, direction: Side): Action[] {
  const [here, { level }] = [squareOf(state), session];
  const edge = level.edgeAt(here, direction);
  if (edge && !edge.is_door && edge.symbol !== "wall") return [action("Go", edge.legend, "move_party", { direction })];
  const isRubble = level.terrainAt(step(here, direction))?.symbol === "rubble" && !level.hasWall(here, direction);
  return isRubble ? [action("Clear", "Rubble", "clear_rubble", { direction })] : doorActions(session, state, direction);
}

/** The core's sentence without the verb that the button has already: "the lever winch" from "Pull the lever winch." */
function offered({ verb, text, command }: NonNullable<GameState["offer"]>): Action {
  const [first = verb, ...rest] = text.replace(/\.$/, "").split(" ");
  return { verb: inWords(first), detail: rest.join(" "), command };
}

function actionsHere({ level }: Session, state: GameState): Action[] {
  const [here, puzzle] = [squareOf(state), puzzleHere(state)];
  const symbol = level.spriteAt(here)?.symbol;
  const isUnsolved = puzzle?.solved === false;
  const isWaiting = state.things.some(
    (each) => sameSquare(each, here) && !each.done && /take|pull|drink/.test(each.verb),
  );
  return [
    state.offer && offered(state.offer),
    ...state.lift_stops.map((stop) => action("Ride", `to floor ${stop.level_number}`, "ride_lift", stop)),
    isUnsolved && puzzle.switches.some((each) => sameSquare(each, here)) && action("Press", "the switch", "use"),
    !state.offer && (symbol === "puzzle" || symbol === "word") && action("Read", "the stone", "use"),
    isWaiting && !state.offer && action("Try", level.spriteAt(here)?.legend ?? "", "use"),
  ].filter((each) => typeof each === "object" && each !== null);
}

/** The likeliest first. */
export function actionsOf(session: Session, state: GameState): Action[] {
  if (!isAfoot(state)) return [];
  const heading = session.turningTo ?? session.heading;
  const offCourse = (side: Side) => Math.abs(turnBetween(heading, headingToward(side)));
  const ahead = sides.filter((side) => offCourse(side) < 1.2).sort((one, other) => offCourse(one) - offCourse(other));
  const monster = monsterAtHand(session, state);
  const [dealings, puzzle] = [monster ? monsterActions(monster) : [], puzzleHere(state)];
  const isFight = monster?.stance === "alert";
  const all = [
    ...(isFight ? dealings : []),
    ...actionsHere(session, state),
    ...(ahead.map((side) => actionsToward(session, state, side)).find((each) => each.length > 0) ?? []),
    ...(isFight ? [] : dealings),
    ...(puzzle?.solved === false && /blocks|ice/.test(puzzle.kind)
      ? [minor(action("Reset puzzle", "", "reset_puzzle"))]
      : []),
  ];
  return [...all.filter((each) => !each.isMinor), ...all.filter((each) => each.isMinor)];
}

/** An item that needs a square is tried on each along the line of sight, the farthest first. */
export function waysToUse(session: Session, { id, effect, range }: Item): Command[] {
  const use = { command_type: "use_item", item_id: id } as const;
  if (effect !== "blink" && effect !== "telekinesis") return [{ ...use, direction: sideOf(session.heading) }];
  const squares: Square[] = [];
  castRay(session.position, vectorOf(session.heading), range, (square) => {
    return session.level.isOpen(square) && squares.unshift(square) > 0;
  });
  return (squares.length > 0 ? squares : [squareOf(session.timeline.latest)]).map((square) => ({ ...use, ...square }));
}
