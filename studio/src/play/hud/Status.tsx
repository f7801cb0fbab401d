/** The party, and what is happening to it. */
import {
  Clock,
  Coins,
  Flag,
  Gauge,
  Heart,
  Hourglass,
  KeyRound,
  Lightbulb,
  Lock,
  Moon,
  Pickaxe,
  Skull,
  Sparkles,
  Sun,
  Swords,
  TriangleAlert,
  Users,
  type IconNode,
} from "lucide";
import type { ComponentChildren } from "preact";
import { has } from "../../core/scene";
import { Icon } from "../../ui/controls";
import { inWords, valueInWords } from "../../ui/words";
import { monsterAtHand } from "../game/actions";
import type { Session } from "../game/session";
import { squareOf, type Gain, type Member, type Monster } from "../game/state";
import { lampsOf } from "../world/doors";
import { clockFace, withoutArticle } from "./words";

function Meter({ label, value, most }: { label: string; value: number; most: number }) {
  return (
    <div
      class="meter"
      role="meter"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemin={0}
      aria-valuemax={most}
      data-low={value <= most / 3}
    >
      <i style={{ width: `${(100 * value) / most}%` }} />
    </div>
  );
}

function Chip({
  icon,
  tone,
  text,
  children,
}: {
  icon: IconNode;
  tone?: string;
  text: string;
  children?: ComponentChildren;
}) {
  return (
    <li class="status-chip glass" data-tone={tone}>
      <Icon of={icon} />
      <div>
        {text}
        {children}
      </div>
    </li>
  );
}

function MemberRow({ name, hit_points, max_hit_points }: Member) {
  return (
    <li data-dead={hit_points <= 0}>
      <span class="member-name">{name}</span>
      <b>
        <Icon of={hit_points > 0 ? Heart : Skull} />
        {hit_points}
      </b>
      <Meter label={name} value={hit_points} most={max_hit_points} />
    </li>
  );
}

/** Levers and beaten monsters are parts too, but nobody carries them. */
export function Carried({ session, most }: { session: Session; most: number }) {
  const iconOf = ({ kind, id }: Gain) => {
    const piece = kind === "part" ? session.lore.pieces.get(id) : undefined;
    if (kind === "keys" || has(piece, "key")) return KeyRound;
    if (kind === "power" || has(piece, "password")) return Sparkles;
    return has(piece, "held") ? Pickaxe : undefined;
  };
  const chips = session.state.value.gains.flatMap((gain) => {
    const icon = iconOf(gain);
    return icon
      ? [<Chip icon={icon} text={withoutArticle(gain.label) + (gain.kind === "keys" ? ` × ${gain.count}` : "")} />]
      : [];
  });
  return (
    <ul class="status-chips" aria-label="Carried">
      {chips.slice(-most)}
    </ul>
  );
}

export function Party({ session }: { session: Session }) {
  const { party, coins_gp, time_ms, par_ms, room, values } = session.state.value;
  const { floor } = session.level;
  const names = [room?.name, session.stage.scene.floors.length > 1 && (floor.name || `Floor ${floor.number}`)];
  return (
    <section class="party" aria-label="Party">
      <div class="glass">
        <h2>{names.find(Boolean) ?? (room ? "Chamber" : "Passage")}</h2>
        <ul class="members">{party.map(MemberRow)}</ul>
        <p class="purse">
          <span>
            <Icon of={Coins} /> {coins_gp} gold
          </span>
          <span>
            <Icon of={Clock} /> {clockFace(time_ms)}
            {par_ms ? ` / ${clockFace(par_ms)}` : ""}
          </span>
        </p>
      </div>
      <ul class="status-chips" aria-label="State">
        {Object.entries(values).map(([name, value]) => (
          <Chip icon={Gauge} text={valueInWords(name, value)} />
        ))}
      </ul>
      <Carried session={session} most={5} />
    </section>
  );
}

function MonsterChip({ session, monster }: { session: Session; monster: Monster }) {
  const { name, hostile, stance, beatable, carries, hit_points = 0, max_hit_points = 1 } = monster;
  const held = carries.map((id) =>
    id.length === 1
      ? `key ${id.toUpperCase()}`
      : `${id.replaceAll("_", " ")}${session.lore.pieces.has(id) ? "" : " key"}`,
  );
  const facts = [
    name,
    !hostile && "peaceful",
    stance === "asleep" && "asleep",
    !beatable && "cannot be beaten yet",
    held.length > 0 && `holds the ${held.join(" and ")}`,
  ];
  return (
    <Chip icon={hostile ? Swords : Users} tone={hostile ? "bad" : undefined} text={facts.filter(Boolean).join(" · ")}>
      <Meter label={name} value={hit_points} most={max_hit_points} />
    </Chip>
  );
}

/** Countdowns, dangers and the monster at hand. */
export function Alerts({ session }: { session: Session }) {
  const {
    level,
    timeline: { now },
  } = session;
  const [state, hint] = [session.state.value, session.hint.value];
  const monster = monsterAtHand(session, state);
  const isGassed = state.traps.some(
    (trap) =>
      trap.percent > 0 && has(level.spriteAt(trap), "fills_room") && level.roomAt(trap)?.number === state.room?.number,
  );
  const dangers = [
    ...(isGassed ? ["Gas: leave the room"] : []),
    ...state.hazards.filter(({ safe }) => !safe).map(({ name }) => inWords(name)),
  ];
  const isAtGoal = has(level.spriteAt(squareOf(state)), "goal") && session.timeline.latest.mode !== "victory";
  const left = (until: number) => Math.max(0, until - now);
  return (
    <ul class="alerts status-chips" aria-label="Alerts">
      {state.doors.map(
        (door) =>
          door.shuts_at_ms !== null && (
            <Chip
              icon={Hourglass}
              tone={lampsOf(door, now)[0]}
              text={`Door shuts in ${(left(door.shuts_at_ms) / 1000).toFixed(1)} s`}
            />
          ),
      )}
      {dangers.map((text) => (
        <Chip icon={TriangleAlert} tone="bad" text={text} />
      ))}
      {state.sealed_in && <Chip icon={Lock} tone="bad" text="The room is sealed" />}
      {isAtGoal && !session.isBusy.value && <Chip icon={Flag} text="The goal waits for something to be done first" />}
      {state.room?.light === 0 && !state.light && <Chip icon={Moon} text="Dark: cast Light" />}
      {state.light && left(state.light.fades_at_ms) < 30_000 && (
        <Chip icon={Sun} text={`Light ${clockFace(left(state.light.fades_at_ms))}`} />
      )}
      {state.effects?.map(({ name, ends_at_ms }) => (
        <Chip icon={Sparkles} text={`${name} ${clockFace(left(ends_at_ms))}`} />
      ))}
      {state.allies?.map(({ name, leaves_at_ms }) => (
        <Chip icon={Users} text={`${name} ${clockFace(left(leaves_at_ms))}`} />
      ))}
      {hint && <Chip icon={Lightbulb} tone={hint.status === "lost" ? "bad" : "hint"} text={hint.text} />}
      {monster && <MonsterChip session={session} monster={monster} />}
    </ul>
  );
}

const tones: [RegExp, string][] = [
  [/party.damaged|died|fell|sprung|fired|hazard|angered|noticed/, "bad"],
  [/acquired|solved|won|found|defeated|healed|rested/, "good"],
  [/hint/, "hint"],
];

/** The last `most` lines. */
export function Log({ session, most, label }: { session: Session; most: number; label: string }) {
  return (
    <div class="messages" role="log" aria-label={label}>
      {session.log.value.slice(-most).map(({ number, text, times, about }) => (
        <p key={number} data-tone={tones.find(([pattern]) => pattern.test(about))?.[1]}>
          <span>
            {text}
            {times > 1 && <small> × {times}</small>}
          </span>
        </p>
      ))}
    </div>
  );
}
