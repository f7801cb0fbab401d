import { Dices, PencilRuler, Play } from "lucide";
import { DesignScreen } from "../design/DesignScreen";
import { GenerateScreen } from "../generate/GenerateScreen";
import { PlayScreen } from "../play/PlayScreen";
import { Tabs } from "../ui/controls";
import { Actions } from "./Actions";
import { attempt } from "./messages";
import { openFiles } from "./opening";
import { screen } from "./screen";
import { Toast } from "./Toast";
import { title } from "./work";
import "./shell.css";

const screens = [
  { value: "design", label: "Design", icon: PencilRuler },
  { value: "generate", label: "Generate", icon: Dices },
  { value: "play", label: "Play", icon: Play },
] as const;

function acceptFiles(event: DragEvent) {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
}

function openDropped(event: DragEvent) {
  acceptFiles(event);
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length > 0) attempt("That could not be opened.", () => openFiles(files));
}

export function App() {
  // What is dealt is not yet the dungeon in hand, which the title and the actions are about.
  const isGenerating = screen.value === "generate";
  return (
    <div class="app" data-screen={screen.value} onDragOver={acceptFiles} onDrop={openDropped}>
      <header class="masthead">
        <svg class="logo" viewBox="0 0 24 24" role="img" aria-label="Lintel">
          <path d="M1 3h22v5H1zM4 9h4v13H4zM16 9h4v13h-4z" />
        </svg>
        <h1>{isGenerating ? "Lintel" : title}</h1>
      </header>
      <nav>
        <Tabs label="Screens" tabs={screens} chosen={screen.value} onChoose={(chosen) => (screen.value = chosen)} />
      </nav>
      {!isGenerating && <Actions />}
      <main>
        {screen.value === "design" && <DesignScreen />}
        {screen.value === "generate" && <GenerateScreen />}
        {screen.value === "play" && <PlayScreen />}
      </main>
      <Toast />
    </div>
  );
}
