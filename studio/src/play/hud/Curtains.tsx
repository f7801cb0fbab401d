/** What covers the picture before a game, in town, and at its end. */
import { useSignal } from "@preact/signals";
import { Bot, DoorOpen, HeartPulse, PencilRuler, Play } from "lucide";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Card } from "../../cards/Card";
import { claimRewards } from "../../cards/collection";
import type { Card as CardData } from "../../core/cards";
import { attempt } from "../../shell/messages";
import { screen } from "../../shell/screen";
import { proof } from "../../shell/work";
import { Button } from "../../ui/controls";
import { counted } from "../../ui/words";
import { fingerprint } from "../game/games";
import type { Session } from "../game/session";
import { settings } from "../game/settings";
import { LoadButton, Pace, RestartButton } from "./Panels";
import { captureMouse } from "./Steering";
import { clockFace } from "./words";

const warnings: Record<string, string | undefined> = {
  softlock: "This dungeon can strand you. A hint will say if it has.",
  unfinishable: "This dungeon cannot be finished.",
};

interface CurtainProps {
  title: string;
  blurb?: string;
  kind?: string;
  children?: ComponentChildren;
}

export function Curtain({ title, blurb, kind, children }: CurtainProps) {
  const curtain = useRef<HTMLElement>(null);
  // A moment later, so that a key that is still held down does not press it.
  useEffect(() => {
    const timer = setTimeout(
      () => curtain.current?.querySelector<HTMLElement>(".primary")?.focus({ preventScroll: true }),
      600,
    );
    return () => clearTimeout(timer);
  }, [title]);
  return (
    <section ref={curtain} class="curtain" data-curtain={kind} aria-label={title}>
      <div class="stack">
        <h2>{title}</h2>
        {blurb && <p class="blurb">{blurb}</p>}
        {children}
      </div>
    </section>
  );
}

export function DesignButton() {
  return <Button label="Edit the dungeon" icon={PencilRuler} onClick={() => (screen.value = "design")} />;
}

export function Title({ session }: { session: Session }) {
  const { name, description } = session.stage.scene;
  const warning = warnings[proof.value?.verdict ?? ""];
  const begin = () => {
    session.hasBegun.value = true;
    if (matchMedia("(pointer: fine)").matches && settings.value.pace === "live") setTimeout(captureMouse, 50);
  };
  const watch = () => {
    session.watchBot();
    session.hasBegun.value = true;
  };
  return (
    <Curtain title={name || "Untitled dungeon"} kind="title">
      {description && (
        <details>
          <summary>Referee’s notes (may give away secrets)</summary>
          <p class="blurb">{description}</p>
        </details>
      )}
      {warning && <p class="caution">{warning}</p>}
      <div class="row wrap">
        <Button label="Begin" icon={Play} look="primary" onClick={begin} />
        <Button label="Watch the bot" icon={Bot} onClick={watch} />
        <LoadButton session={session} slot="left" />
        <LoadButton session={session} slot="saved" />
      </div>
      <Pace />
    </Curtain>
  );
}

export function Town({ session }: { session: Session }) {
  return (
    <Curtain title="In town" blurb={session.log.value.at(-1)?.text}>
      <div class="row wrap">
        {[...session.lore.dungeons].map(([dungeon_id, name]) => (
          <Button
            label={`Enter ${name}`}
            icon={DoorOpen}
            look="primary"
            onClick={() => session.order({ command_type: "enter_dungeon", dungeon_id })}
          />
        ))}
      </div>
    </Curtain>
  );
}

export function Defeat({ session }: { session: Session }) {
  return (
    <Curtain title="The party has fallen" blurb="All that you have done stays done." kind="defeat">
      <div class="row wrap">
        <Button
          label="Revive"
          icon={HeartPulse}
          look="primary"
          onClick={() => session.order({ command_type: "revive" })}
        />
        <LoadButton session={session} slot="saved" />
        <RestartButton session={session} />
      </div>
    </Curtain>
  );
}

export function Victory({ session }: { session: Session }) {
  const { tally, time_ms, deaths, coins_gp } = session.state.peek();
  const cards = useSignal<CardData[]>([]);
  useEffect(() => {
    if (!tally?.cards.length) return;
    const { sheet } = session.stage;
    attempt("Your cards could not be added to the collection.", async () => {
      cards.value = await claimRewards(fingerprint(sheet + JSON.stringify(tally)), tally.cards, sheet);
    });
  }, [session]);
  const par = tally?.par_ms ? `${tally.beat_par ? "within" : "over"} par of ${clockFace(tally.par_ms)}` : "game time";
  const figures = [
    [clockFace(tally?.won_at_ms ?? time_ms), par],
    [deaths, deaths === 1 ? "fall" : "falls"],
    [coins_gp, "gold"],
  ];
  const blurb = tally?.cards.length
    ? `You win ${counted(tally.cards.length, "card")} for your collection.`
    : "This dungeon stakes no cards.";
  return (
    <Curtain title="Victory" blurb={blurb} kind="victory">
      <div class="winnings">
        {cards.value.map((card, index) => (
          <div style={{ animationDelay: `${0.3 + index * 0.18}s` }}>
            <Card card={card} />
          </div>
        ))}
      </div>
      <ul class="tally">
        {figures.map(([figure, caption]) => (
          <li>
            <b>{figure}</b> {caption}
          </li>
        ))}
      </ul>
      <div class="row wrap">
        <RestartButton session={session} label="Play again" look="primary" />
        <DesignButton />
      </div>
    </Curtain>
  );
}

export function Stopped({ session }: { session: Session }) {
  return (
    <Curtain title="The game has stopped" blurb={session.fault.value}>
      <div class="row wrap">
        <RestartButton session={session} look="primary" />
        <LoadButton session={session} slot="left" />
      </div>
    </Curtain>
  );
}
