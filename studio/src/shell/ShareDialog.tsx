import { Check, Copy, Gamepad2 } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { Button, Dialog, Labelled } from "../ui/controls";
import { Failure, useTask } from "../ui/task";
import { Tile } from "../ui/Tile";
import { downloadPage } from "./exports";
import { linkTo } from "./link";
import { settledText } from "./work";

/** In characters. Browsers differ in how long an address may be, and chat programs allow far less. */
const safeLengths = { browsers: 64_000, messages: 2000 };

function cautionFor({ length }: string): string | undefined {
  const size = `This link has ${length.toLocaleString("en")} characters`;
  if (length > safeLengths.browsers)
    return `${size}, which is too long for some browsers. Send a playable page instead.`;
  return length > safeLengths.messages ? `${size}. Some chat programs cut a link that long.` : undefined;
}

export function ShareDialog({ onClose }: { onClose: () => void }) {
  const [failure, run] = useTask();
  const [link, setLink] = useState("");
  const [isCopied, setCopied] = useState(false);
  useEffect(() => run(async () => setLink(await linkTo(await settledText()))), []);

  async function copy() {
    await navigator.clipboard.writeText(link);
    setCopied(true);
  }

  const hint =
    location.protocol === "file:"
      ? "The link holds the whole dungeon. This page is on your disk, so a friend pastes the link into their own studio, under New or open."
      : "The link holds the whole dungeon. No server sees it.";
  return (
    <Dialog title="Share" onClose={onClose}>
      <Failure reason={failure} />
      <Labelled label="Link" hint={hint}>
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </Labelled>
      {link.length > safeLengths.browsers ? <Failure reason={cautionFor(link)} /> : <small>{cautionFor(link)}</small>}
      <Button
        label={isCopied ? "Copied" : "Copy the link"}
        icon={isCopied ? Check : Copy}
        look="primary"
        onClick={() => run(copy)}
      />
      <Tile
        title="Playable page"
        about="One HTML file that plays this dungeon in a browser"
        icon={Gamepad2}
        onClick={() => run(downloadPage)}
      />
    </Dialog>
  );
}
