/** What covers the picture before a game, in town, and at its end. */
import { Bot, DoorOpen, HeartPulse, PencilRuler, Play, Plus, Undo2 } from "lucide";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Card } from "../../cards/Card";
import { cardsIn } from "../../cards/collection";
import { fingerprint } from "../../library/entry";
import { screen } from "../../shell/screen";
import { proof } from "../../shell/work";
import { Button } from "../../ui/controls";
import { counted } from "../../ui/words";
import { lastSave, unfinishedGame } from "../game/games";
import type { Prize, Session } from "../game/session";
import { settings } from "../game/settings";
import { AllGamesButton, LoadButton, RestartButton } from "./Games";
import { Pace } from "./Panels";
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
  const unfinished = unfinishedGame(session);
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
        <LoadButton game={unfinished} look="primary" />
        <Button
          label="Begin"
          icon={unfinished ? Plus : Play}
          look={unfinished ? undefined : "primary"}
          onClick={begin}
        />
        <Button label="Watch the bot" icon={Bot} onClick={watch} />
        <LoadButton game={lastSave(session)} />
        <AllGamesButton />
      </div>
      {unfinished && unfinished.content.sheet !== fingerprint(session.stage.sheet) && (
        <small>Continue plays the dungeon as it was before you edited it.</small>
      )}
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
        {session.lore.canRespawn && (
          <Button label="Go back" icon={Undo2} onClick={() => session.order({ command_type: "respawn" })} />
        )}
        <LoadButton game={lastSave(session)} />
        <RestartButton session={session} />
      </div>
    </Curtain>
  );
}

function blurbFor({ won, isNew }: Prize): string {
  const count = won.holding.reduce((sum, holding) => sum + holding.count, 0);
  if (count === 0) return "This dungeon stakes no cards.";
  return isNew
    ? `You win ${counted(count, "card")} for your collection.`
    : "Your collection already has this game's cards.";
}

export function Victory({ session }: { session: Session }) {
  const { tally, time_ms, deaths, coins_gp } = session.state.peek();
  const prize = session.prize.value;
  const cards = prize ? cardsIn(prize.won).flatMap(({ card, count }) => Array.from({ length: count }, () => card)) : [];
  const par = tally?.par_ms ? `${tally.beat_par ? "within" : "over"} par of ${clockFace(tally.par_ms)}` : "game time";
  const figures = [
    [clockFace(tally?.won_at_ms ?? time_ms), par],
    [deaths, deaths === 1 ? "fall" : "falls"],
    [coins_gp, "gold"],
  ];
  return (
    <Curtain title="Victory" blurb={prize && blurbFor(prize)} kind="victory">
      {prize?.unknown.map((reward) => (
        <p class="caution">The reward “{reward}” names no card.</p>
      ))}
      <div class="winnings">
        {cards.map((card, index) => (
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
        <LoadButton game={unfinishedGame(session)} />
      </div>
    </Curtain>
  );
}
