import { Layers, Map } from "lucide";
import { Tabs } from "../ui/controls";
import { Dealer } from "./Dealer";
import { deal } from "./dealing";
import { DeckBuilder } from "./DeckBuilder";
import { shownTab, type Deck } from "./decks";
import "./generate.css";

const tabs = [
  { value: "dungeon", label: "Dungeon", icon: Map },
  { value: "decks", label: "Decks", icon: Layers },
] as const;

export function GenerateScreen() {
  const shown = shownTab.value;
  const show = (tab: typeof shown) => (shownTab.value = tab);
  const dealFrom = ({ id }: Deck) => {
    deal({ deck: id, layout: "", theme: "", unwanted: [] });
    show("dungeon");
  };
  return (
    <div class="generate">
      <header>
        <Tabs label="Generate" tabs={tabs} chosen={shown} onChoose={show} />
      </header>
      {shown === "dungeon" ? <Dealer /> : <DeckBuilder onDeal={dealFrom} />}
    </div>
  );
}
