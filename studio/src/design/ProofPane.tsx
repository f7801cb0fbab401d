import { ChevronLeft, ChevronRight, CircleX, Info, TriangleAlert } from "lucide";
import type { Diagnostic } from "lintel";
import { useEffect, useRef, useState } from "preact/hooks";
import { situationAfter } from "../core/route";
import { attempt } from "../shell/messages";
import { proof, proveFully } from "../shell/work";
import { Button, Icon, Tabs } from "../ui/controls";
import { counted, inWords, valueInWords } from "../ui/words";
import { endPreview } from "./fixes";
import { FixList } from "./FixList";
import * as state from "./state";

const severityIcons = { error: CircleX, warning: TriangleAlert, note: Info };
const mostFaults = 50;

export function Faults({ faults, onChoose }: { faults: Diagnostic[]; onChoose: (fault: Diagnostic) => void }) {
  if (faults.length === 0) return null;
  return (
    <ul class="faults" aria-label="Faults">
      {faults.slice(0, mostFaults).map((fault) => {
        const place = state.placeOf(fault);
        const where = [place && `floor ${place.floor} (${place.x}, ${place.y})`, fault.line && `line ${fault.line}`];
        return (
          <li data-severity={fault.severity}>
            <button type="button" onClick={() => onChoose(fault)}>
              <Icon of={severityIcons[fault.severity]} />
              <span class="grow">
                <p>{fault.message}</p>
                {fault.advice && <p class="muted">{fault.advice}</p>}
                <small>{[fault.severity, ...where].filter(Boolean).join(" · ")}</small>
              </span>
            </button>
          </li>
        );
      })}
      {faults.length > mostFaults && <li class="muted">And {faults.length - mostFaults} more.</li>}
    </ul>
  );
}

function showFault(fault: Diagnostic) {
  endPreview();
  const place = state.placeOf(fault);
  if (place) {
    state.lookAt(place);
    state.selection.value = { floor: place.floor, ...state.onBoard(place) };
  } else state.showPane("sheet");
}

function goToStep(index: number) {
  endPreview();
  const step = state.route.value[index];
  state.routeStep.value = step && index;
  if (step && (state.floorCount.value > 0 || state.graph.value)) state.lookAt(step);
}

/** The values and what the party has, after the chosen step. Those that it changed stand out. */
function Standing() {
  const [opening, now] = [state.opening.value, state.situation.value];
  if (!opening || !now) return null;
  const wordsFor = ({ values, held }: typeof now) => [
    ...Object.entries(values).map(([name, value]) => valueInWords(name, value)),
    ...new Set(held.map(([id, count]) => inWords(id) + (count > 1 ? ` × ${count}` : ""))),
  ];
  const before = wordsFor(situationAfter(opening, state.route.value.slice(0, state.routeStep.value)));
  return (
    <ul class="standing" aria-label="State after this step">
      {wordsFor(now).map((words) => (
        <li data-changed={!before.includes(words)}>{words}</li>
      ))}
    </ul>
  );
}

function Steps() {
  const [steps, chosen, loses] = [state.route.value, state.routeStep.value, state.isCounterexample.value];
  const current = useRef<HTMLLIElement>(null);
  useEffect(() => {
    current.current?.scrollIntoView({ block: "nearest" });
  }, [chosen]);
  const kinds = [
    { value: false, label: proof.value?.verdict === "sequence_break" ? "How it is broken" : "How it is lost" },
    { value: true, label: "How it is won" },
  ];
  return (
    <section class="steps">
      <header>
        <div class="row">
          {proof.value?.counterexample.length ? (
            <div class="grow">
              <Tabs
                label="Route"
                tabs={kinds}
                chosen={!loses}
                onChoose={(wins) => (state.prefersWalkthrough.value = wins)}
              />
            </div>
          ) : (
            <h3 class="grow">Walkthrough · {counted(steps.length, "step")}</h3>
          )}
          <Button
            label="Previous step"
            icon={ChevronLeft}
            bare
            disabled={chosen === undefined}
            onClick={() => goToStep((chosen ?? 0) - 1)}
          />
          <Button
            label="Next step"
            icon={ChevronRight}
            bare
            disabled={chosen === steps.length - 1}
            onClick={() => goToStep((chosen ?? -1) + 1)}
          />
        </div>
        <Standing />
      </header>
      <ol aria-label={loses ? "Counterexample" : "Walkthrough"}>
        {steps.map((step, index) => (
          <li
            ref={index === chosen ? current : undefined}
            class={loses && index === steps.length - 1 ? "loses" : undefined}
          >
            <button
              type="button"
              aria-current={index === chosen && "step"}
              onClick={() => goToStep(index === chosen ? -1 : index)}
            >
              <b>{index + 1}</b>
              <span class="grow">{step.text}</span>
              {step.room && <small>{step.room}</small>}
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

function LongerSearch() {
  const [isSearching, setSearching] = useState(false);
  const search = () => {
    setSearching(true);
    attempt("The search failed.", () => proveFully().finally(() => setSearching(false)));
  };
  return (
    <Button
      label={isSearching ? "Searching…" : "Search for longer"}
      look="primary"
      disabled={isSearching}
      onClick={search}
    />
  );
}

export function ProofPane() {
  if (!proof.value) return null;
  const { verdict, diagnostics, counts_on } = proof.value;
  const ofSeverity = (severity: string) => diagnostics.filter((each) => each.severity === severity);
  return (
    <div class="stack">
      <Faults faults={[...ofSeverity("error"), ...ofSeverity("warning")]} onChoose={showFault} />
      <FixList />
      {verdict === "undecided" && <LongerSearch />}
      {state.route.value.length > 0 && <Steps />}
      <Faults faults={ofSeverity("note")} onChoose={showFault} />
      {counts_on && <small>{counts_on}</small>}
    </div>
  );
}
