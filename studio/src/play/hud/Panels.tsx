/** The dialogs of a game. It is paused while one is open. */
import { useSignal, type Signal } from "@preact/signals";
import type { Command } from "../../core/wire";
import { Bot, Download, FolderOpen, Maximize, Play, Save as SaveIcon, ScrollText, Tent } from "lucide";
import { useEffect } from "preact/hooks";
import { inHand } from "../../library/hand";
import { chooseFiles, readFile } from "../../shell/files";
import { attempt, tell } from "../../shell/messages";
import { Button, Check, Choice, Dialog, Labelled, Tabs } from "../../ui/controls";
import { counted } from "../../ui/words";
import { waysToUse } from "../game/actions";
import { downloadSave, lastSave, openSave, saveGame } from "../game/games";
import type { Order, Session } from "../game/session";
import { changeSettings, settings, type Settings } from "../game/settings";
import type { Item } from "../game/state";
import { Automap } from "./Automap";
import { AllGamesButton, LoadButton, RestartButton } from "./Games";
import { Carried, Log } from "./Status";
import { withoutArticle } from "./words";

export type Panel = "menu" | "map" | "pack" | "log" | "speak";

interface PanelProps {
  session: Session;
  open: (panel: Panel | undefined) => void;
}

const paces = [
  { value: "live", label: "Real time" },
  { value: "steps", label: "Step by step" },
] as const;

const keyGuides = {
  live: { "W A S D": "Walk", Shift: "Run", Mouse: "Look", E: "Use" },
  steps: { "W A S D": "Step", "← →": "Turn", Z: "Wait", E: "Use" },
};

/** The choice of pace, and how to move at it. */
export function Pace() {
  const { pace } = settings.value;
  return (
    <>
      <Tabs label="Pace" tabs={paces} chosen={pace} onChoose={(chosen) => changeSettings({ pace: chosen })} />
      <ul class="guide by-keys">
        {Object.entries(keyGuides[pace]).map(([keys, deed]) => (
          <li>
            <kbd>{keys}</kbd> {deed}
          </li>
        ))}
      </ul>
      <p class="guide by-touch">
        {pace === "live"
          ? "Left thumb walks; push farther to run. Right thumb looks."
          : "A square at a time. The clock waits for you."}
      </p>
    </>
  );
}

/** In milliseconds. The menu opens under the finger, where the second tap of a double tap would press a button. */
const doubleTap = 350;

function MenuPanel({ session, open }: PanelProps) {
  const { picture, sound } = settings.value;
  const isArmed = useSignal(false);
  useEffect(() => {
    const timer = setTimeout(() => (isArmed.value = true), doubleTap);
    return () => clearTimeout(timer);
  }, []);
  const save = async () => {
    await saveGame();
    open(undefined);
    tell("The game is saved in your library.");
  };
  const download = async () => downloadSave(inHand.value.name, await session.save());
  const chooseSave = async () => {
    const [file] = await chooseFiles();
    if (file) await openSave((await readFile(file)).text);
  };
  const toggleFullScreen = () => {
    open(undefined);
    attempt("The screen could not be filled.", () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
    );
  };
  const watch = () => {
    session.watchBot();
    open(undefined);
  };
  return (
    <>
      <div class="columns" style={isArmed.value ? undefined : { pointerEvents: "none" }}>
        <Button label="Resume" icon={Play} look="primary" onClick={() => open(undefined)} />
        <Button label="Watch the bot" icon={Bot} onClick={watch} />
        <Button label="Save" icon={SaveIcon} onClick={() => attempt("The game could not be saved.", save)} />
        <Button
          label="Download a save"
          icon={Download}
          onClick={() => attempt("The game could not be saved.", download)}
        />
        <LoadButton game={lastSave(session)} />
        <AllGamesButton />
        <Button
          label="Open a save"
          icon={FolderOpen}
          onClick={() => attempt("That save could not be loaded.", chooseSave)}
        />
        <Button label="All messages" icon={ScrollText} onClick={() => open("log")} />
        <RestartButton session={session} />
        {document.fullscreenEnabled && (
          <Button
            label="Full screen"
            icon={Maximize}
            pressed={Boolean(document.fullscreenElement)}
            onClick={toggleFullScreen}
          />
        )}
      </div>
      <Pace />
      <div class="columns preferences">
        <Labelled label="Picture">
          <Choice
            value={picture}
            options={[
              ["auto", "Automatic"],
              ["sharp", "Sharp"],
              ["fast", "Fast"],
            ]}
            onChoose={(chosen) => changeSettings({ picture: chosen as Settings["picture"] })}
          />
        </Labelled>
        <Check label="Sound" checked={sound} onChange={(checked) => changeSettings({ sound: checked })} />
      </div>
    </>
  );
}

function amountOf({ charges, ready_at_ms = 0, count }: Item, now: number): string {
  if (ready_at_ms > now) return `ready in ${Math.ceil((ready_at_ms - now) / 1000)} s`;
  return charges === undefined ? (count > 1 ? `× ${count}` : "") : counted(charges, "charge");
}

function PackPanel({ session, open }: PanelProps) {
  const { items = [], gains, god, quests = [], party, flags } = session.state.value;
  const order = (command: Order | Command) => {
    session.order(command);
    open(undefined);
  };
  const listed = new Set([...items, ...gains].map(({ id }) => id));
  const others = party.flatMap((member) => Object.entries(member.items)).filter(([id]) => !listed.has(id));
  return (
    <>
      <Carried session={session} most={Infinity} />
      <ul class="pack">
        {items.map((item) => (
          <li class="row" key={item.id}>
            <div class="grow">
              <b>{withoutArticle(item.name)}</b> <small>{amountOf(item, session.timeline.now)}</small>
              <p class="muted">{item.description}</p>
            </div>
            {item.effect === "blink" && (
              <Button label="Blink back" onClick={() => order({ command_type: "use_item", item_id: item.id })} />
            )}
            {item.kind !== "weapon" && item.kind !== "armour" && (
              <Button label="Use" onClick={() => order(() => waysToUse(session, item))} />
            )}
          </li>
        ))}
        {others.map(([id, count]) => (
          <li>
            {withoutArticle(id)} <small>× {count}</small>
          </li>
        ))}
        <li class="row">
          <p class="grow muted">Rest a while, to heal the living.</p>
          <Button label="Camp" icon={Tent} onClick={() => order({ command_type: "camp" })} />
        </li>
        {[...session.lore.flags]
          .filter((key) => flags[key] !== true)
          .map((key) => (
            <li class="row" key={key}>
              <p class="grow muted">
                The story flag <b>{key}</b> is set outside the dungeon.
              </p>
              <Button label="Set it" onClick={() => order({ command_type: "set_flag", key, value: true })} />
            </li>
          ))}
        {quests
          .filter(({ status }) => status !== "inactive")
          .map(({ name, status, objectives }) => (
            <li>
              <b>{name}</b> <small>{status}</small>
              {objectives.map(
                (each) =>
                  !each.hidden && (
                    <p class="muted">
                      {each.done ? "✓" : "○"} {each.name || each.id}
                    </p>
                  ),
              )}
            </li>
          ))}
      </ul>
      {god?.name && (
        <p class="muted">
          Favour with {god.name}: {god.favour}
        </p>
      )}
    </>
  );
}

function SpeakPanel({ session, open }: PanelProps) {
  const known = session.state.value.gains.flatMap(({ kind, id }) =>
    kind === "part" ? (session.lore.words.get(id) ?? []) : [],
  );
  const speak = (word: string) => {
    session.order({ command_type: "speak", word });
    open(undefined);
  };
  if (known.length === 0) return <p>This door opens to a word that you have not read yet.</p>;
  return (
    <>
      {known.map((word) => (
        <Button label={word} onClick={() => speak(word)} />
      ))}
    </>
  );
}

export function Panels({ session, panel }: { session: Session; panel: Signal<Panel | undefined> }) {
  const shown = panel.value;
  if (!shown) return null;
  const open = (next: Panel | undefined) => (panel.value = next);
  const { name, number } = session.level.floor;
  const panels = {
    menu: ["Paused", <MenuPanel session={session} open={open} />],
    map: [name || `Floor ${number}`, <Automap session={session} />],
    pack: ["Pack", <PackPanel session={session} open={open} />],
    log: ["All messages", <Log session={session} most={Infinity} label="All messages" />],
    speak: ["Speak", <SpeakPanel session={session} open={open} />],
  } as const;
  const [title, content] = panels[shown];
  return (
    <Dialog title={title} wide={shown === "map"} onClose={() => open(undefined)}>
      {content}
    </Dialog>
  );
}
