/** Forms, made from declared fields. */
import { X } from "lucide";
import type { Json } from "lintel";
import { useEffect, useState } from "preact/hooks";
import type { Field } from "../core/catalog";
import { core } from "../core/client";
import { clamp } from "../core/geometry";
import { attempt, reasonOf } from "../shell/messages";
import { draft } from "../shell/work";
import { Button, Check, Choice, Entry, Labelled } from "../ui/controls";
import { Failure } from "../ui/task";
import { inWords } from "../ui/words";
import { allParts, namesIn } from "./things";

/** `lines` makes a text's entry taller. */
export type FormField = Field & { suggestions?: string[]; lines?: number };

interface InputProps {
  field: FormField;
  value: Json | undefined;
  /** `undefined` takes the field out. */
  onChange: (value: Json | undefined) => void;
}

const textOf = (value: Json | undefined) =>
  value === undefined ? "" : typeof value === "string" ? value : JSON.stringify(value);

function TextInput({ field, value, onChange }: InputProps) {
  const { suggestions, lines } = field;
  return (
    <Entry
      value={textOf(value)}
      placeholder={textOf(field.default)}
      suggestions={suggestions}
      lines={lines}
      onCommit={(typed) => onChange(typed || undefined)}
    />
  );
}

function IntegerInput({ field, value, onChange }: InputProps) {
  const commit = (typed: string) =>
    onChange(typed ? clamp(Math.round(Number(typed)), field.least ?? 0, field.most ?? Infinity) : undefined);
  return (
    <Entry
      value={textOf(value)}
      placeholder={textOf(field.default)}
      range={[field.least, field.most]}
      onCommit={commit}
    />
  );
}

function ChoiceInput({ field, value, onChange }: InputProps) {
  const options = [...new Set([field.required ? textOf(value) : "", ...(field.choices ?? []), textOf(value)])];
  const unset = field.default === undefined ? "None" : `Default (${textOf(field.default)})`;
  return (
    <Choice
      value={textOf(value)}
      options={options.map((each) => [each, each ? inWords(each) : unset])}
      onChoose={(chosen) => onChange(chosen || undefined)}
    />
  );
}

function ListInput({ field, value, onChange }: InputProps) {
  const commit = (typed: string) => {
    const words = typed
      .split(",")
      .map((word) => word.trim())
      .filter(Boolean);
    onChange(words.length === 0 ? undefined : field.type === "place" ? words.map(Number) : words);
  };
  const placeholder = field.type === "place" ? "floor, x, y" : "Separate them with commas";
  return (
    <Entry
      value={[value].flat().map(textOf).join(", ")}
      placeholder={placeholder}
      suggestions={field.suggestions}
      onCommit={commit}
    />
  );
}

/** A story flag has no square, so its name is typed. */
function PartInput({ value, onChange, empty = "None" }: Omit<InputProps, "field"> & { empty?: string }) {
  const part = textOf(value);
  if (part.startsWith("flag:")) return <Entry value={part} onCommit={(typed) => onChange(typed || undefined)} />;
  const parts = [...new Set(["", ...(draft.value ? allParts(draft.value) : []), part])];
  const options = [...parts.map((each) => [each, each || empty] as const), ["flag:story", "A story flag…"] as const];
  return <Choice value={part} options={options} onChoose={(chosen) => onChange(chosen || undefined)} />;
}

function PartsInput({ value, onChange }: InputProps) {
  const parts = namesIn(value);
  const change = (index: number, part?: Json) => {
    const changed = parts.toSpliced(index, 1, ...namesIn(part));
    onChange(changed.length > 0 ? changed : undefined);
  };
  return (
    <>
      {parts.map((part, index) => (
        <div class="row">
          <PartInput value={part} onChange={(chosen) => change(index, chosen)} />
          <Button label={`Remove ${part}`} icon={X} bare look="quiet" onClick={() => change(index)} />
        </div>
      ))}
      <PartInput key={parts.length} value="" empty="Add a part…" onChange={(chosen) => change(parts.length, chosen)} />
    </>
  );
}

/** Any value, typed as TOML. A bare word is taken for text. */
function ValueInput({ field, value, onChange }: InputProps) {
  const [printed, setPrinted] = useState("");
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    if (value === undefined) setPrinted("");
    else attempt("A field could not be shown.", () => core.printValue(value).then(setPrinted));
  }, [value]);
  const commit = (typed: string) => {
    setFailure(undefined);
    setPrinted(typed);
    if (/^\w*$/.test(typed.trim())) onChange(typed.trim() || undefined);
    else core.parseValue(typed).then(onChange, (error: unknown) => setFailure(reasonOf(error)));
  };
  return (
    <>
      <Entry
        value={printed}
        placeholder={field.type === "item" ? 'a, or { piece = "small_key" }' : "A TOML value"}
        onCommit={commit}
      />
      <Failure reason={failure} />
    </>
  );
}

const inputs = {
  integer: IntegerInput,
  text: TextInput,
  name: TextInput,
  id: TextInput,
  choice: ChoiceInput,
  names: ListInput,
  place: ListInput,
  part: PartInput,
  parts: PartsInput,
  item: ValueInput,
  data: ValueInput,
};

function FieldInput({ field, value, onChange }: InputProps) {
  const [label, hint] = [inWords(field.name), field.summary.replaceAll("`", "")];
  if (field.type === "boolean") {
    const usual = field.default === true;
    return (
      <div>
        <Check
          label={label}
          checked={(value ?? usual) === true}
          onChange={(checked) => onChange(checked === usual ? undefined : checked)}
        />
        <small>{hint}</small>
      </div>
    );
  }
  const Input = inputs[field.type];
  return (
    <Labelled label={label} hint={hint}>
      <Input field={field} value={value} onChange={onChange} />
    </Labelled>
  );
}

interface FormProps {
  fields: FormField[];
  values: Record<string, Json | undefined>;
  onChange: (name: string, value: Json | undefined) => void;
}

/** A long form folds away the fields that are neither required nor in use. */
export function Form({ fields, values, onChange }: FormProps) {
  const isPlain = (field: FormField) => fields.length <= 5 || field.required === true || field.name in values;
  const inputsFor = (some: FormField[]) =>
    some.map((field) => (
      <FieldInput
        key={field.name}
        field={field}
        value={values[field.name]}
        onChange={(value) => onChange(field.name, value)}
      />
    ));
  const folded = fields.filter((field) => !isPlain(field));
  return (
    <>
      {inputsFor(fields.filter(isPlain))}
      {folded.length > 0 && (
        <details>
          <summary>More fields</summary>
          <div class="stack">{inputsFor(folded)}</div>
        </details>
      )}
    </>
  );
}
