/** Forms, made from declared fields. */
import { X } from "lucide";
import type { Json } from "lintel";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Field } from "../core/catalog";
import { core } from "../core/client";
import { attempt, reasonOf, tell } from "../shell/messages";
import { amend, draft, type Change } from "../shell/work";
import { Button, Check, Choice, Entry, Labelled } from "../ui/controls";
import { inWords } from "../ui/words";
import { allParts, namesIn } from "./names";

/** `lines` makes a text's entry taller. */
export type FormField = Field & { label?: string; suggestions?: string[]; lines?: number };

interface InputProps {
  field: FormField;
  value: Json | undefined;
  /** `undefined` takes the field out. */
  onChange: (value: Json | undefined) => void;
  onType: (reading: Reading, isFinished: boolean) => void;
}

/** What typed text stands for, or why it stands for nothing. */
type Reading = { value: Json | undefined } | { fault: string };

const textOf = (value: Json | undefined) =>
  value === undefined ? "" : typeof value === "string" ? value : JSON.stringify(value);

/** An entry's handlers. An empty entry takes the field out. */
function reading(onType: InputProps["onType"], read: (typed: string) => Reading) {
  const hear = (isFinished: boolean) => (typed: string) =>
    onType(typed.trim() ? read(typed) : { value: undefined }, isFinished);
  return { onType: hear(false), onCommit: hear(true) };
}

function TextInput({ field, value, onType }: InputProps) {
  const { type, suggestions, lines } = field;
  return (
    <Entry
      value={textOf(value)}
      placeholder={textOf(field.default)}
      suggestions={suggestions}
      lines={lines ?? (field.name === "description" ? 2 : undefined)}
      {...reading(onType, (typed) => ({ value: type === "text" ? typed : typed.trim() }))}
    />
  );
}

function IntegerInput({ field, value, onType }: InputProps) {
  const { least = 0, most = Number.MAX_SAFE_INTEGER } = field;
  const read = (typed: string): Reading =>
    Number.isInteger(Number(typed)) && Number(typed) >= least && Number(typed) <= most
      ? { value: Number(typed) }
      : { fault: `${typed} is not a whole number from ${least} to ${most}.` };
  return (
    <Entry value={textOf(value)} placeholder={textOf(field.default)} range={[least, most]} {...reading(onType, read)} />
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

function readNames(typed: string): Reading {
  const names = typed.split(",").flatMap((name) => name.trim() || []);
  return { value: names.length > 0 ? names : undefined };
}

function readPlace(typed: string): Reading {
  const numbers = /^[\s([]*(\d+)[\s,(]+(\d+)[\s,]+(\d+)[\s)\]]*$/.exec(typed)?.slice(1);
  return numbers ? { value: numbers.map(Number) } : { fault: "A place is three whole numbers: a floor, x and y." };
}

function ListInput({ field, value, onType }: InputProps) {
  const isPlace = field.type === "place";
  return (
    <Entry
      value={[value].flat().map(textOf).join(", ")}
      placeholder={isPlace ? "floor, x, y" : "Separate them with commas"}
      suggestions={field.suggestions}
      {...reading(onType, isPlace ? readPlace : readNames)}
    />
  );
}

/** A story flag has no square, so its name is typed. */
function PartInput({ value, onChange, empty = "None" }: Pick<InputProps, "value" | "onChange"> & { empty?: string }) {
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
function ValueInput({ field, value, onType }: InputProps) {
  const [printed, setPrinted] = useState("");
  useEffect(() => {
    if (value === undefined) setPrinted("");
    else attempt("A field could not be shown.", () => core.printValue(value).then(setPrinted));
  }, [value]);
  // Every keystroke goes by way of the core, so that they stay in order.
  const hear = (isFinished: boolean) => (typed: string) => {
    const word = /^\w*$/.test(typed.trim()) ? typed.trim() : undefined;
    core.parseValue(typed).then(
      (parsed) => onType({ value: parsed }, isFinished),
      (error: unknown) =>
        onType(word === undefined ? { fault: reasonOf(error) } : { value: word || undefined }, isFinished),
    );
  };
  return (
    <Entry
      value={printed}
      placeholder={field.type === "item" ? 'a, or { piece = "small_key" }' : "A TOML value"}
      onType={hear(false)}
      onCommit={hear(true)}
    />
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

interface FieldProps {
  field: FormField;
  value: Json | undefined;
  changeTo: (value: Json | undefined) => Change;
}

/** Each keystroke is an edit, made afresh from how things were when the typing began. All are undone as one. */
function FieldInput({ field, value, changeTo }: FieldProps) {
  const [label, hint] = [field.label ?? inWords(field.name), field.summary.replaceAll("`", "")];
  const typing = useRef({});
  const beginAgain = () => (typing.current = {});
  const onChange = (chosen: Json | undefined) => amend(changeTo(chosen), undefined);
  const onType = (read: Reading, isFinished: boolean) =>
    amend("fault" in read ? () => read.fault : changeTo(read.value), typing.current, (reason) => {
      if (isFinished) tell(`${label} was not changed. ${reason}`);
    });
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
    <div onFocusIn={beginAgain} onChange={beginAgain}>
      <Labelled label={label} hint={hint}>
        <Input field={field} value={value} onChange={onChange} onType={onType} />
      </Labelled>
    </div>
  );
}

interface FormProps {
  fields: FormField[];
  values: Record<string, Json | undefined>;
  changeOf: (name: string, value: Json | undefined) => Change;
}

/** A long form folds away the fields that are neither required nor in use. */
export function Form({ fields, values, changeOf }: FormProps) {
  // A field that has been edited stays where it is, or it would lose the focus.
  const edited = useRef(new Map<string, boolean>()).current;
  const isPlain = ({ name, required }: FormField) =>
    edited.get(name) ?? (fields.length <= 5 || required === true || name in values);
  const inputsFor = (some: FormField[]) =>
    some.map((field) => (
      <FieldInput
        key={field.name}
        field={field}
        value={values[field.name]}
        changeTo={(value) => {
          edited.set(field.name, isPlain(field));
          return changeOf(field.name, value);
        }}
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
