import { useSignalEffect } from "@preact/signals";
import { Eye, EyeOff } from "lucide";
import { proof } from "../shell/work";
import { Button, Icon } from "../ui/controls";
import { applyFix, fixes, previewed, searchAfterPause, togglePreview, wantsFixes } from "./fixes";

export function FixList() {
  useSignalEffect(searchAfterPause);
  const found = fixes.value;
  if (!wantsFixes.value || (!found?.length && proof.value?.verdict === "invalid")) return null;
  if (!found?.length) return <small>{found ? "No small edit was found that mends it." : "Looking for fixes…"}</small>;
  return (
    <section class="fixes">
      <h3>{found.length > 1 ? "Fixes" : "Fix"}</h3>
      <ol aria-label="Fixes">
        {found.map((fix, index) => (
          <li>
            <button
              type="button"
              title="Show it on the map"
              aria-pressed={previewed.value === fix}
              onClick={() => togglePreview(fix)}
            >
              <Icon of={previewed.value === fix ? EyeOff : Eye} />
              <span class="grow">{fix.text}</span>
            </button>
            <Button label="Apply" look={index === 0 ? "primary" : undefined} onClick={() => applyFix(fix)} />
          </li>
        ))}
      </ol>
    </section>
  );
}
