/** Of all that the core offers where the party stands, what the player is facing. */
import { sides, type Side, type Square } from "../../core/geometry";
import type { Session } from "./session";
import { castRay, headingOf, headingToward, sideOf, turnBetween, vectorOf } from "./sight";
import { squareOf, type Command, type GameState, type Item, type Monster, type Offer } from "./state";

/** Of the monsters in reach, the one to deal with: a foe before a friend, and then the one most nearly ahead. */
export function monsterAtHand({ position, heading }: Session, { monsters = [] }: GameState): Monster | undefined {
  const rank = ({ x, y, stance }: Monster) =>
    Math.abs(turnBetween(heading, headingOf({ x: x + 0.5 - position.x, y: y + 0.5 - position.y }))) +
    (stance === "alert" ? 0 : 4);
  return monsters.filter((monster) => monster.in_reach).sort((one, other) => rank(one) - rank(other))[0];
}

function targetOf({ command }: Offer): string | undefined {
  return "monster_id" in command ? (command.monster_id ?? undefined) : undefined;
}

/** The likeliest first. */
export function actionsOf(session: Session, state: GameState): Offer[] {
  const { offers = [] } = state;
  const things = offers.filter((offer) => !targetOf(offer));
  const heading = session.turningTo ?? session.heading;
  const offCourse = (side: Side) => Math.abs(turnBetween(heading, headingToward(side)));
  const [faced] = sides
    .filter((side) => offCourse(side) < 1.2 && things.some(({ direction }) => direction === side))
    .sort((one, other) => offCourse(one) - offCourse(other));
  const monster = monsterAtHand(session, state);
  const dealings = monster ? offers.filter((offer) => targetOf(offer) === monster.id) : [];
  const others = [null, faced].flatMap((side) => things.filter(({ direction }) => direction === side));
  const all = monster?.stance === "alert" ? [...dealings, ...others] : [...others, ...dealings];
  return [...all.filter(({ minor }) => !minor), ...all.filter(({ minor }) => minor)];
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
