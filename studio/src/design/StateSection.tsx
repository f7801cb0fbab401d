/** The form of the dungeon's `[state]`. */
import { Trash2 } from "lucide";
import type { Json } from "lintel";
import { isTable, type Draft, type Fields } from "../core/draft";
import { canStandInCondition } from "../core/language";
import { edit } from "../shell/work";
import { Button, Choice } from "../ui/controls";
import { declare, renameInConditions, stateOf, withState } from "./conditions";
import { Form, type FormField } from "./Form";
import { freshName, namesIn, takenNames } from "./names";

const largestCount = 9999;

const nameField: FormField = { name: "name", type: "name", summary: "" };

const kinds = {
  flag: {
    label: "A yes or no",
    declaration: false,
    fields: [{ name: "starts", label: "Starts as yes", type: "boolean", summary: "" }],
  },
  mode: {
    label: "One of a list",
    declaration: ["low", "high"],
    fields: [{ name: "values", type: "names", summary: "It starts as the first." }],
  },
  count: {
    label: "A count",
    declaration: { start: 0, most: 10 },
    fields: [
      { name: "start", label: "Starts at", type: "integer", summary: "", least: 0, most: largestCount },
      { name: "most", label: "At most", type: "integer", summary: "", least: 1, most: largestCount },
    ],
  },
} satisfies Record<string, { label: string; declaration: Json; fields: FormField[] }>;

const kindOf = (declared: Json) => kinds[Array.isArray(declared) ? "mode" : isTable(declared) ? "count" : "flag"];

const valuesOf = (declared: Json): Fields =>
  isTable(declared) ? declared : Array.isArray(declared) ? { values: declared } : { starts: declared };

function replaceVariable(draft: Draft, index: number, ...entries: [string, Json][]): Draft {
  return withState(draft, Object.fromEntries(Object.entries(stateOf(draft)).toSpliced(index, 1, ...entries)));
}

/** A value that takes the place of another in the list is that one, renamed. */
function setValues(draft: Draft, name: string, olds: string[], news: string[]): Draft | string {
  const [gone, added] = [olds.filter((each) => !news.includes(each)), news.filter((each) => !olds.includes(each))];
  const changed = withState(draft, { ...stateOf(draft), [name]: news });
  const [[from], [to]] = [gone, added];
  const isRenaming = from && to && gone.length + added.length === 2 && olds.indexOf(from) === news.indexOf(to);
  return isRenaming ? renameInConditions(changed, { from, to, valueFor: name }) : changed;
}

function changeVariable(draft: Draft, index: number, field: string, value: Json | undefined): Draft | string {
  const [name, declared] = Object.entries(stateOf(draft))[index] ?? [];
  if (name === undefined || declared === undefined) return draft;
  if (field === "starts") return replaceVariable(draft, index, [name, value === true]);
  if (value === undefined) return "It cannot be left empty.";
  if (field === "values") return setValues(draft, name, namesIn(declared), namesIn(value));
  if (field !== "name") return replaceVariable(draft, index, [name, { ...valuesOf(declared), [field]: value }]);
  const [to = name] = namesIn(value);
  if (to === name) return draft;
  if (!canStandInCondition(to) || /^\d+$/.test(to)) return `"${to}" cannot stand in a condition. Use one word.`;
  if (takenNames(draft).includes(to)) return `Something else is called "${to}" already.`;
  return renameInConditions(replaceVariable(draft, index, [to, declared]), { from: name, to });
}

function addVariable(kind: string) {
  const { declaration } = kinds[kind as keyof typeof kinds];
  edit((before) => declare(before, { [freshName(kind, takenNames(before))]: declaration }));
}

export function StateSection({ shown }: { shown: Draft }) {
  const variables = Object.entries(stateOf(shown));
  return (
    <section class="stack" aria-label="State">
      <h2>State</h2>
      {variables.length === 0 && (
        <p class="muted">What controls change and doors follow: an alarm, the water, bombs.</p>
      )}
      {variables.map(([name, declared], index) => (
        <div class="stack variable" role="group" aria-label={`Variable ${index + 1}`}>
          <div class="row">
            <h3 class="grow">{kindOf(declared).label}</h3>
            <Button
              label={`Remove ${name}`}
              icon={Trash2}
              bare
              look="quiet"
              onClick={() => edit((before) => replaceVariable(before, index))}
            />
          </div>
          <Form
            fields={[nameField, ...kindOf(declared).fields]}
            values={{ ...valuesOf(declared), name }}
            changeOf={(field, value) => (before) => changeVariable(before, index, field, value)}
          />
        </div>
      ))}
      <Choice
        key={variables.length}
        label="Add to the state"
        value=""
        options={[["", "Add…"], ...Object.entries(kinds).map(([kind, { label }]) => [kind, label] as const)]}
        onChoose={addVariable}
      />
    </section>
  );
}
