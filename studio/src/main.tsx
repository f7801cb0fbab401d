import "./ui/tokens.css";
import "./ui/controls.css";
import { render } from "preact";
import { learn } from "./core/knowledge";
import { beginWork } from "./library/hand";
import { migrate } from "./library/migration";
import { openLibrary, storageFault } from "./library/store";
import { App } from "./shell/App";
import { complain, reasonOf } from "./shell/messages";
import { followLink } from "./shell/opening";
import { embeddedSheet } from "./shell/page";
import { screen } from "./shell/screen";

async function start(root: HTMLElement) {
  // A canvas does not wait for a font.
  await Promise.all([learn(), openLibrary(), ...[...document.fonts].map((font) => font.load())]);
  if (!storageFault.value) await migrate().catch(complain("What an earlier Lintel stored could not be read."));
  await beginWork(embeddedSheet);
  if (embeddedSheet !== null) screen.value = "play";
  const follow = () => followLink().catch(complain("That link could not be opened."));
  await follow();
  addEventListener("hashchange", () => void follow());
  root.replaceChildren();
  render(<App />, root);
}

const root = document.getElementById("app") ?? document.body;
start(root).catch((error: unknown) => (root.textContent = `Lintel could not start. ${reasonOf(error)}`));
