import * as icons from "lucide";
import type { Verdict as Name } from "lintel";
import { isChecking, proof } from "../shell/work";
import { Icon } from "../ui/controls";
import { counted } from "../ui/words";
import { isDrawerOpen, isNarrow, lookAt, placeOf, showPane, shownPane } from "./state";

const verdicts: Record<Name, { title: string; meaning: string; icon: icons.IconNode }> = {
  proven: { title: "Proven", meaning: "No play can strand the party.", icon: icons.ShieldCheck },
  softlock: { title: "Softlock", meaning: "The party can get stranded.", icon: icons.LockKeyhole },
  sequence_break: { title: "Sequence break", meaning: "The intended order can be broken.", icon: icons.Shuffle },
  unfinishable: { title: "Unfinishable", meaning: "No play reaches a goal.", icon: icons.Ban },
  undecided: { title: "Undecided", meaning: "The search stopped short of a proof.", icon: icons.CircleHelp },
  invalid: { title: "Breaks a rule", meaning: "Mend it, and it will be proved.", icon: icons.OctagonAlert },
};

const unknown = { title: "Not checked", meaning: "Undo takes back the last edit.", icon: icons.CircleHelp };

function toggle() {
  if (isNarrow.value && shownPane.value === "proof") isDrawerOpen.value = false;
  else showPane("proof");
  const place = proof.value?.diagnostics.filter(({ severity }) => severity === "error").map(placeOf)[0];
  if (place) lookAt(place);
}

export function Verdict() {
  const { verdict, diagnostics = [] } = proof.value ?? {};
  const { title, meaning, icon } = verdict ? verdicts[verdict] : unknown;
  const needsFight = verdict === "proven" && proof.value?.needs_fight;
  const warnings = diagnostics.filter(({ severity }) => severity === "warning").length;
  const cause =
    verdict === "invalid" && shownPane.value !== "proof"
      ? diagnostics.find(({ severity }) => severity === "error")
      : undefined;
  return (
    <div class="verdict" data-verdict={verdict} role="status" aria-label="Verdict" aria-busy={isChecking.value}>
      <button type="button" onClick={toggle}>
        <Icon of={icon} />
        <span class="grow">
          <strong>{title}</strong> {warnings > 0 && <em>{counted(warnings, "warning")}</em>}
          <small>{cause?.message ?? (needsFight ? "No play can strand a party that wins its fights." : meaning)}</small>
        </span>
        {isNarrow.value && <Icon of={shownPane.value === "proof" ? icons.ChevronDown : icons.ChevronUp} />}
      </button>
    </div>
  );
}
