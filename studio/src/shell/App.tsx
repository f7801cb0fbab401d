import { Dices, PencilRuler, Play } from "lucide";
import { PlayScreen } from "../play/PlayScreen";
import { Tabs } from "../ui/controls";
import { screen } from "./screen";
import { Toast } from "./Toast";
import { title } from "./work";
import "./shell.css";

const screens = [
  { value: "design", label: "Design", icon: PencilRuler },
  { value: "generate", label: "Generate", icon: Dices },
  { value: "play", label: "Play", icon: Play },
] as const;

export function App() {
  return (
    <div class="app" data-screen={screen.value}>
      <header class="masthead">
        <svg class="logo" viewBox="0 0 24 24" role="img" aria-label="Lintel">
          <path d="M1 3h22v5H1zM4 9h4v13H4zM16 9h4v13h-4z" />
        </svg>
        <h1>{title}</h1>
      </header>
      <nav>
        <Tabs label="Screens" tabs={screens} chosen={screen.value} onChoose={(chosen) => (screen.value = chosen)} />
      </nav>
      <main>{screen.value === "play" && <PlayScreen />}</main>
      <Toast />
    </div>
  );
}
