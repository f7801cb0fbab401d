import { Dices, LibraryBig, PencilRuler, Play } from "lucide";
import { DesignScreen } from "../design/DesignScreen";
import { GenerateScreen } from "../generate/GenerateScreen";
import { inHand } from "../library/hand";
import { LibraryScreen } from "../library/LibraryScreen";
import { PlayScreen } from "../play/PlayScreen";
import { dialogNotices, Tabs } from "../ui/controls";
import { Actions } from "./Actions";
import { attempt } from "./messages";
import { Notices } from "./Notices";
import { openFiles } from "./opening";
import { screen } from "./screen";
import "./shell.css";

const screens = [
  { value: "design", label: "Design", icon: PencilRuler },
  { value: "generate", label: "Generate", icon: Dices },
  { value: "play", label: "Play", icon: Play },
  { value: "library", label: "Library", icon: LibraryBig },
] as const;

function acceptFiles(event: DragEvent) {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
}

function openDropped(event: DragEvent) {
  acceptFiles(event);
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length > 0) attempt("That could not be opened.", () => openFiles(files));
}

/** Apart from the rest, which then need not be rendered again at each edit. */
function Name() {
  return <>{inHand.value.name}</>;
}

function Page() {
  // What is dealt is not yet the dungeon in hand, which the title and the actions are about.
  const isGenerating = screen.value === "generate";
  return (
    <div class="app" data-screen={screen.value} onDragOver={acceptFiles} onDrop={openDropped}>
      <Notices />
      <header class="masthead">
        <svg class="logo" viewBox="0 0 24 24" role="img" aria-label="Lintel">
          <path d="M1 3h22v5H1zM4 9h4v13H4zM16 9h4v13h-4z" />
        </svg>
        <h1>{isGenerating ? "Lintel" : <Name />}</h1>
      </header>
      <nav>
        <Tabs label="Screens" tabs={screens} chosen={screen.value} onChoose={(chosen) => (screen.value = chosen)} />
      </nav>
      {!isGenerating && <Actions />}
      <main>
        {screen.value === "design" && <DesignScreen />}
        {screen.value === "generate" && <GenerateScreen />}
        {screen.value === "play" && <PlayScreen />}
        {screen.value === "library" && <LibraryScreen />}
      </main>
    </div>
  );
}

export function App() {
  return (
    <dialogNotices.Provider value={<Notices />}>
      <Page />
    </dialogNotices.Provider>
  );
}
