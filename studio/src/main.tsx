import "./ui/tokens.css";
import "./ui/controls.css";
import { render } from "preact";
import { recallCollection } from "./cards/collection";
import { learn } from "./core/knowledge";
import { App } from "./shell/App";
import { firstExample } from "./shell/examples";
import { complain, reasonOf } from "./shell/messages";
import { followLink } from "./shell/opening";
import { embeddedSheet } from "./shell/page";
import { screen } from "./shell/screen";
import { beginWork } from "./shell/keeping";

async function start(root: HTMLElement) {
  // A canvas does not wait for a font.
  await Promise.all([learn(), ...[...document.fonts].map((font) => font.load())]);
  await beginWork(firstExample, embeddedSheet);
  recallCollection();
  if (embeddedSheet !== null) screen.value = "play";
  const follow = () => followLink().catch(complain("That link could not be opened."));
  await follow();
  addEventListener("hashchange", () => void follow());
  root.replaceChildren();
  render(<App />, root);
}

const root = document.getElementById("app") ?? document.body;
start(root).catch((error: unknown) => (root.textContent = `Lintel could not start. ${reasonOf(error)}`));
