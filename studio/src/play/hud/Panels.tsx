/** The dialogs of a game. It is paused while one is open. */
import { useSignal, type Signal } from "@preact/signals";
import type { Command } from "../../core/wire";
import {
  Bot,
  Download,
  FolderOpen,
  History,
  Maximize,
  Play,
  RotateCcw,
  Save as SaveIcon,
  ScrollText,
  Tent,
} from "lucide";
import { useEffect } from "preact/hooks";
import { chooseFiles, download, fileNameFor } from "../../shell/files";
import { attempt, tell } from "../../shell/messages";
import { Button, Check, Choice, Dialog, Labelled, Tabs } from "../../ui/controls";
import { counted } from "../../ui/words";
import { waysToUse } from "../game/actions";
import { keepGame, keptGame, loadGame, startGame, type Save, type Slot } from "../game/games";
import type { Order, Session } from "../game/session";
import { changeSettings, settings, type Settings } from "../game/settings";
import type { Item } from "../game/state";
import { Automap } from "./Automap";
import { Carried, Log } from "./Status";
import { clockFace, withoutArticle } from "./words";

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

export function RestartButton({
  session,
  label = "Start again",
  look,
}: {
  session: Session;
  label?: string;
  look?: "primary";
}) {
  const restart = () => attempt("The game could not be started.", () => startGame(session.stage.sheet, true));
  return <Button label={label} icon={RotateCcw} look={look} onClick={restart} />;
}

/** Nothing, where there is no such save. */
export function LoadButton({ session, slot }: { session: Session; slot: Slot }) {
  const save = useSignal<Save | undefined>(undefined);
  useEffect(() => void keptGame(session, slot).then((kept) => (save.value = kept)), [session, slot]);
  if (!save.value) return null;
  const { text, playedMs } = save.value;
  const label = `${slot === "left" ? "Continue" : "Load"} (${clockFace(playedMs)})`;
  return (
    <Button
      label={label}
      icon={History}
      onClick={() => attempt("That game could not be loaded.", () => loadGame(text))}
    />
  );
}

function MenuPanel({ session, open }: PanelProps) {
  const { picture, sound } = settings.value;
  const save = async () => {
    await keepGame(session, "saved");
    open(undefined);
    tell("The game is saved in this browser.");
  };
  const downloadSave = async () => download(`${fileNameFor(session.stage.scene.name)}.save.json`, await session.save());
  const openSave = async () => {
    const [file] = await chooseFiles();
    // A dialog would cover the message about a bad file.
    if (file) await loadGame(new Uint8Array(await file.arrayBuffer())).finally(() => open(undefined));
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
      <div class="columns">
        <Button label="Resume" icon={Play} look="primary" onClick={() => open(undefined)} />
        <Button label="Watch the bot" icon={Bot} onClick={watch} />
        <Button label="Save" icon={SaveIcon} onClick={() => attempt("The game could not be saved.", save)} />
        <Button
          label="Download a save"
          icon={Download}
          onClick={() => attempt("The game could not be saved.", downloadSave)}
        />
        <LoadButton session={session} slot="saved" />
        <Button
          label="Open a save"
          icon={FolderOpen}
          onClick={() => attempt("That save could not be loaded.", openSave)}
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
