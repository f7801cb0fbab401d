import { useComputed, useSignal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { attempt } from "../shell/messages";
import { replacements, settledText } from "../shell/work";
import { Controls } from "./game/controls";
import { playDungeonInHand, refusal, session as current } from "./game/games";
import type { Session } from "./game/session";
import { Curtain, Defeat, DesignButton, Stopped, Title, Town, Victory } from "./hud/Curtains";
import { Hud } from "./hud/Hud";
import { Panels, type Panel } from "./hud/Panels";
import { runGame } from "./loop";
import { wakeSound } from "./sound/ears";
import "./hud/hud.css";
import "./hud/steering.css";
import "./hud/curtains.css";
import "./hud/phone.css";

function Game({ session }: { session: Session }) {
  const [frame, canvas] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];
  const controls = useMemo(() => new Controls(session), [session]);
  const [panel, isBlind] = [useSignal<Panel | undefined>(undefined), useSignal(false)];
  const mode = useComputed(() => session.state.value.mode);
  useEffect(() => {
    try {
      return frame.current && canvas.current ? runGame(frame.current, canvas.current, controls) : undefined;
    } catch {
      isBlind.value = true;
      return undefined;
    }
  }, [controls]);

  function cover() {
    if (isBlind.value)
      return <Curtain title="No 3D here" blurb="Playing needs WebGL 2, which this browser does not offer." />;
    if (session.fault.value) return <Stopped session={session} />;
    if (!session.hasBegun.value) return <Title session={session} />;
    if (mode.value === "victory") return <Victory session={session} />;
    if (session.botSpeed.value === undefined && mode.value === "game_over") return <Defeat session={session} />;
    if (session.botSpeed.value === undefined && mode.value === "town") return <Town session={session} />;
    return <Hud controls={controls} panel={panel} />;
  }

  return (
    <div ref={frame} class="play" aria-busy={session.isBusy}>
      <canvas ref={canvas} class="picture" role="img" aria-label="What the party sees" />
      {cover()}
      <Panels session={session} panel={panel} />
    </div>
  );
}

export function PlayScreen() {
  const isReady = useSignal(false);
  useEffect(() => {
    attempt("The game could not be started.", async () => {
      await settledText();
      await playDungeonInHand();
      isReady.value = true;
    });
  }, [replacements.value]);
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["pointerup", "keydown", "change"])
      addEventListener(type, wakeSound, { signal: listening.signal });
    return () => {
      listening.abort();
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, []);
  const session = current.value;
  if (isReady.value && session) return <Game key={session} session={session} />;
  return (
    <div class="play">
      {isReady.value && refusal.value && (
        <Curtain title="This dungeon cannot be played yet" blurb={refusal.value}>
          <div class="row">
            <DesignButton />
          </div>
        </Curtain>
      )}
    </div>
  );
}
