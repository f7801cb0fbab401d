/** All that lies over the picture while a game is under way. */
import { useSignal, type Signal } from "@preact/signals";
import { Backpack, Bot, Gamepad2, Lightbulb, Menu, Search, Sun } from "lucide";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { Button, Icon, Tabs } from "../../ui/controls";
import { actionsOf } from "../game/actions";
import type { Controls } from "../game/controls";
import type { Session } from "../game/session";
import { settings } from "../game/settings";
import { nameOf, type Offer } from "../game/state";
import { Minimap } from "./Automap";
import type { Panel } from "./Panels";
import { Alerts, Log, Party } from "./Status";
import { Steering, StepPad, wait } from "./Steering";

interface HudProps {
  controls: Controls;
  panel: Signal<Panel | undefined>;
}

const labours: Record<string, string | undefined> = {
  search: "Searching",
  clear_rubble: "Digging",
  camp: "Camping",
  pick_lock: "Picking the lock",
  take_treasure: "Gathering",
};

const speeds = [1, 2, 4].map((value) => ({ value, label: `${value}×` }));
const panelKeys: Record<string, Panel | undefined> = { M: "map", I: "pack" };

function toolsOf({ controls: { session }, panel }: HudProps) {
  return [
    { label: "Search", key: "F", icon: Search, use: () => session.order({ command_type: "search" }) },
    { label: "Light", key: "L", icon: Sun, use: () => session.order({ command_type: "cast_light" }) },
    { label: "Hint", key: "H", icon: Lightbulb, use: () => session.order({ command_type: "get_hint" }) },
    { label: "Pack", key: "I", icon: Backpack, use: () => (panel.value = "pack") },
    { label: "Menu", key: "P", icon: Menu, use: () => (panel.value = "menu") },
  ];
}

function perform({ controls: { session }, panel }: HudProps, action: Offer | undefined) {
  if (action?.command.command_type === "speak") panel.value = "speak";
  else if (action) session.order(action.command);
}

function performFirst(props: HudProps) {
  const { session } = props.controls;
  perform(
    props,
    actionsOf(session, session.timeline.state).find((action) => !action.minor),
  );
}

/** False if the key is not the game's. */
function obey(props: HudProps, event: KeyboardEvent): boolean {
  const { controls, panel } = props;
  const { session } = controls;
  const key = event.key === "Escape" ? "P" : event.key.toUpperCase();
  if (panelKeys[key] && panelKeys[key] === panel.peek() && !event.repeat) {
    panel.value = undefined;
    return true;
  }
  if (document.querySelector("dialog[open]")) return false;
  if (controls.press(event)) return true;
  const tool = toolsOf(props).find((each) => each.key === key);
  const digit = /^Digit([1-9])$/.exec(event.code)?.[1];
  const isOnButton = event.target instanceof HTMLButtonElement && event.target.matches(":focus-visible");
  if (event.repeat && session.isBusy.peek()) return true;
  if (tool) tool.use();
  else if (key === "M") panel.value = "map";
  else if (key === "Z") session.order(wait);
  else if (key === "B" && session.lore.canRespawn) session.order({ command_type: "respawn" });
  else if (digit) perform(props, actionsOf(session, session.timeline.state)[Number(digit) - 1]);
  else if (event.code === "KeyE" || (key === " " && !isOnButton)) performFirst(props);
  else return false;
  return true;
}

function useKeys(props: HudProps) {
  const { controls } = props;
  useLayoutEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const press = (event: KeyboardEvent) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && obey(props, event)) event.preventDefault();
    };
    addEventListener("keydown", press, options);
    addEventListener("keyup", (event) => controls.release(event), options);
    addEventListener("blur", () => controls.letGo(), options);
    return () => {
      listening.abort();
      controls.letGo();
      if (document.pointerLockElement) document.exitPointerLock();
    };
  }, [controls]);
}

function Actions(props: HudProps) {
  const { session } = props.controls;
  const labour = labours[session.timeline.command ?? ""];
  const actions = actionsOf(session, session.state.value);
  if (session.isBusy.value && labour) return <p class="deeds glass labour">{labour}…</p>;
  return (
    <div class="deeds" role="group" aria-label="Actions" data-facing={session.facing.value}>
      {actions.map((action, index) => {
        const isFirst = index === 0 && !action.minor;
        return (
          <button
            type="button"
            key={action.label + action.object}
            class={isFirst ? "deed first" : "deed glass"}
            onClick={() => perform(props, action)}
          >
            <kbd aria-hidden="true">{isFirst ? "E" : action.command.command_type === "respawn" ? "B" : index + 1}</kbd>
            <b>{action.label}</b> {action.object && <span>{action.object}</span>}
          </button>
        );
      })}
    </div>
  );
}

function BotBar({ session }: { session: Session }) {
  return (
    <div class="deeds bot-bar glass">
      <Icon of={Bot} />
      <Tabs
        label="The bot's speed"
        tabs={speeds}
        chosen={session.botSpeed.value}
        onChoose={(speed) => (session.botSpeed.value = speed)}
      />
      <Button label="Take over" icon={Gamepad2} look="primary" onClick={() => session.takeOver()} />
    </div>
  );
}

/** A wash over the edges of the picture at each wound. */
function Wounds({ session }: { session: Session }) {
  const wound = useSignal<{ time: number; type?: string } | undefined>(undefined);
  useEffect(
    () =>
      session.listen((event) => {
        if (nameOf(event) === "party.damaged") wound.value = { time: event.time_ms, type: event.damage_type };
      }),
    [session],
  );
  return wound.value ? (
    <div
      key={wound.value.time}
      class="wound"
      data-type={wound.value.type}
      onAnimationEnd={() => (wound.value = undefined)}
    />
  ) : null;
}

/** A browser makes no click of a tap while another finger is down, as one is on the stick. */
function clickForSecondFinger({ pointerType, isPrimary, target }: PointerEvent) {
  if (pointerType === "touch" && !isPrimary && target instanceof Element) target.closest("button")?.click();
}

export function Hud(props: HudProps) {
  const { controls, panel } = props;
  const { session } = controls;
  const isBot = session.botSpeed.value !== undefined;
  useKeys(props);
  return (
    <>
      <Wounds session={session} />
      <Steering controls={controls} onUse={() => performFirst(props)} />
      <div class="hud" data-bot={isBot} onPointerUp={clickForSecondFinger}>
        <Party session={session} />
        <Alerts session={session} />
        <Minimap session={session} onClick={() => (panel.value = "map")} />
        <div class="belt" role="toolbar" aria-label="Tools">
          {toolsOf(props)
            .slice(isBot ? -1 : 0)
            .map(({ label, key, icon, use }) => (
              <button type="button" key={label} class="glass" onClick={use}>
                <Icon of={icon} />
                {label}
                <kbd aria-hidden="true">{key}</kbd>
              </button>
            ))}
        </div>
        <Log session={session} most={5} label="Messages" />
        {isBot ? <BotBar session={session} /> : <Actions {...props} />}
        {!isBot && settings.value.pace === "steps" && <StepPad controls={controls} />}
      </div>
    </>
  );
}
