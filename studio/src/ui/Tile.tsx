import type { IconNode } from "lucide";
import { Icon } from "./controls";

interface TileProps {
  title: string;
  about?: string;
  icon?: IconNode;
  onClick: () => void;
}

/** A large button with a line of explanation. `.tiles` lays out several. */
export function Tile({ title, about, icon, onClick }: TileProps) {
  return (
    <button type="button" class="tile" onClick={() => onClick()}>
      {icon && <Icon of={icon} />}
      <span class="grow">
        <strong>{title}</strong> <small>{about}</small>
      </span>
    </button>
  );
}
