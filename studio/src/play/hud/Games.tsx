/** The buttons that start another game, or take one up from the library. */
import { History, LibraryBig, Play, RotateCcw } from "lucide";
import { useState } from "preact/hooks";
import { Shelf } from "../../library/Shelf";
import { listed } from "../../library/store";
import { attempt } from "../../shell/messages";
import { Button, Dialog } from "../../ui/controls";
import { loadGame, startAgain } from "../game/games";
import type { Game } from "../game/recorder";
import type { Session } from "../game/session";
import { clockFace } from "./words";

const load = (game: Game) => attempt("That game could not be loaded.", () => loadGame(game));

export function RestartButton({
  session,
  label = "Start again",
  look,
}: {
  session: Session;
  label?: string;
  look?: "primary";
}) {
  const restart = () => attempt("The game could not be started.", () => startAgain(session));
  return <Button label={label} icon={RotateCcw} look={look} onClick={restart} />;
}

/** Nothing, where there is no such game. */
export function LoadButton({ game, look }: { game: Game | undefined; look?: "primary" }) {
  if (!game) return null;
  const { status, playedMs } = game.content;
  const [verb, icon] = status === "saved" ? ["Load", History] : ["Continue", Play];
  return <Button label={`${verb} (${clockFace(playedMs)})`} icon={icon} look={look} onClick={() => load(game)} />;
}

export function AllGamesButton() {
  const [isOpen, setOpen] = useState(false);
  const games = listed("game");
  if (games.length === 0) return null;
  return (
    <>
      <Button label="All games" icon={LibraryBig} onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="All games" wide onClose={() => setOpen(false)}>
          <Shelf entries={games} onOpen={load} />
        </Dialog>
      )}
    </>
  );
}
