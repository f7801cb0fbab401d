/** Forms, made from declared fields. */
import { X } from "lucide";
import type { Json } from "lintel";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Field } from "../core/catalog";
import { core } from "../core/client";
import { isTable, type Fields } from "../core/draft";
import { known, pieceNamed } from "../core/knowledge";
import { has } from "../core/scene";
import { attempt, reasonOf, tell } from "../shell/messages";
import { amend, draft, type Change } from "../shell/work";
import { Button, Check, Choice, Entry, Labelled } from "../ui/controls";
import { inWords } from "../ui/words";
import { phrasesFor } from "./conditions";
import { placesIn, valueOfPlaces } from "./floors";
import { allParts, everyThing, labelsOf, namesIn } from "./names";
import { Slips } from "./Slips";
import { fieldsFor } from "./stamps";
import { withFields } from "./things";

/** `lines` makes a text's entry taller. A field that `isShown` is never folded away. */
export type FormField = Field & { label?: string; suggestions?: string[]; lines?: number; isShown?: boolean };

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

/** Semicolons separate them. */
function readPlaces(typed: string): Reading {
  const found = typed.split(";").map((each) => /^[\s([]*(\d+)[\s,(]+(\d+)[\s,]+(\d+)[\s)\]]*$/.exec(each)?.slice(1));
  if (found.includes(undefined)) return { fault: "A place is three whole numbers: a floor, x and y." };
  return { value: valueOfPlaces(found.flatMap((numbers) => placesIn(numbers))) };
}

function PlacesInput({ field, value, onType }: InputProps) {
  const isOne = field.type === "place";
  const read = (typed: string) => (isOne && typed.includes(";") ? { fault: "Give one place." } : readPlaces(typed));
  return (
    <Entry
      value={placesIn(value)
        .map(({ floor, x, y }) => `${floor}, ${x}, ${y}`)
        .join("; ")}
      placeholder={isOne ? "floor, x, y" : "floor, x, y; floor, x, y"}
      {...reading(onType, read)}
    />
  );
}

function NamesInput({ field, value, onType }: InputProps) {
  return (
    <Entry
      value={[value].flat().map(textOf).join(", ")}
      placeholder="Separate them with commas"
      suggestions={field.suggestions}
      {...reading(onType, readNames)}
    />
  );
}

function conditionsToChoose(): string[] {
  const shown = draft.value;
  return shown ? [...phrasesFor(shown, "condition"), ...everyThing(shown).flatMap(labelsOf), ...allParts(shown)] : [];
}

function ConditionInput({ value, onType }: InputProps) {
  return (
    <Entry
      value={textOf(value)}
      placeholder="bombs >= 2 and not alarm"
      suggestions={conditionsToChoose()}
      {...reading(onType, (typed) => ({ value: typed.trim() }))}
    />
  );
}

function EffectsInput({ value, onType }: InputProps) {
  const read = (typed: string): Reading => {
    const effects = typed.split(",").flatMap((effect) => effect.trim() || []);
    return { value: effects.length > 1 ? effects : effects[0] };
  };
  return (
    <Entry
      value={namesIn(value).join(", ")}
      placeholder="cycle water, bombs += 3"
      suggestions={draft.value && phrasesFor(draft.value, "effects")}
      {...reading(onType, read)}
    />
  );
}

/** A cost, or the widths of leaps: a number for each of some names. */
function AmountsInput({ field, value, onType }: InputProps) {
  const isCost = field.type === "cost";
  const example = isCost ? "bombs = 1, coins = 20" : "feather = 1, hookshot = 6";
  const read = (typed: string): Reading => {
    const pairs = typed
      .replace(/^\s*\{|[,\s]*\}?\s*$/g, "")
      .split(",")
      .map((each) => /^\s*(\S.*?)\s*=\s*(\d{1,9})\s*$/.exec(each));
    const entries = pairs.flatMap((pair) => (pair ? [[pair[1], Number(pair[2])]] : []));
    return entries.length < pairs.length
      ? { fault: `Write it like this: ${example}` }
      : { value: Object.fromEntries(entries) as Fields };
  };
  return (
    <Entry
      value={Object.entries(isTable(value) ? value : {})
        .map(([name, amount]) => `${name} = ${textOf(amount)}`)
        .join(", ")}
      placeholder={example}
      suggestions={isCost && draft.value ? phrasesFor(draft.value, "cost") : undefined}
      {...reading(onType, read)}
    />
  );
}

const usualRange = 8;

function RangeInput({ value, onType }: InputProps) {
  const old = isTable(value) ? value : {};
  const handlers = (read: (typed: string) => Reading) => ({
    onType: (typed: string) => onType(read(typed.trim()), false),
    onCommit: (typed: string) => onType(read(typed.trim()), true),
  });
  const readSquares = (typed: string): Reading => {
    if (/^[1-9]\d{0,3}$/.test(typed)) return { value: { ...old, squares: Number(typed) } };
    if (typed) return { fault: `${typed} is not a whole number from 1.` };
    return "with" in old ? { fault: "To take the range away, first empty what it needs." } : { value: undefined };
  };
  const readCondition = (typed: string) => ({
    value: withFields(old, { with: typed || undefined, squares: old.squares ?? usualRange }),
  });
  return (
    <div class="columns">
      <Entry
        label="Range in squares"
        value={textOf(old.squares)}
        placeholder="Squares"
        range={[1]}
        {...handlers(readSquares)}
      />
      <Entry
        label="Ranged with"
        value={textOf(old.with)}
        placeholder="With: bow"
        suggestions={conditionsToChoose()}
        {...handlers(readCondition)}
      />
    </div>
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
  label: TextInput,
  names: NamesInput,
  place: PlacesInput,
  places: PlacesInput,
  condition: ConditionInput,
  effects: EffectsInput,
  cost: AmountsInput,
  widths: AmountsInput,
  range: RangeInput,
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

/** What an area holds: a form for each thing. */
function ThingsInput({ value, changeTo }: FieldProps) {
  const entries = Array.isArray(value) ? value : [];
  const replace = (index: number, ...made: Fields[]) => {
    const written = made.map((fields) => (Object.keys(fields).length === 1 ? (fields.piece ?? "") : fields));
    return changeTo(entries.toSpliced(index, 1, ...written));
  };
  const add = (piece: string) =>
    amend(
      (before) => replace(entries.length, { piece, ...fieldsFor({ piece, fields: {} }, before) })(before),
      undefined,
    );
  const offered = known.catalog.pieces.filter((piece) => has(piece, "squareless"));
  return (
    <div role="group" aria-label="Things">
      {entries.map((entry, index) => {
        const fields = isTable(entry) ? entry : { piece: entry };
        const piece = textOf(fields.piece);
        return (
          <details key={`${index} ${piece}`}>
            <summary>
              {inWords(piece)} <small>{textOf(fields.name ?? fields.id)}</small>
            </summary>
            <div class="stack variable">
              <Form
                fields={pieceNamed(piece)?.fields.filter(({ type }) => type !== "range") ?? []}
                values={fields}
                changeOf={(name, changed) => replace(index, withFields(fields, { [name]: changed }))}
              />
              <Button
                label={`Remove the ${piece.replaceAll("_", " ")}`}
                icon={X}
                onClick={() => amend(replace(index), undefined)}
              />
            </div>
          </details>
        );
      })}
      <Choice
        key={entries.length}
        label="Add a thing"
        value=""
        options={[["", "Add a thing…"], ...offered.map(({ name }) => [name, inWords(name)] as const)]}
        onChoose={add}
      />
    </div>
  );
}

const typesWithSlips: Field["type"][] = ["condition", "effects", "cost", "range", "item", "data"];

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
  if (field.type === "things") return <ThingsInput field={field} value={value} changeTo={changeTo} />;
  const Input = inputs[field.type];
  return (
    <div onFocusIn={beginAgain} onChange={beginAgain}>
      <Labelled label={label} hint={hint}>
        <Input field={field} value={value} onChange={onChange} onType={onType} />
      </Labelled>
      {typesWithSlips.includes(field.type) && <Slips value={value} isCost={field.type === "cost"} />}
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
  // Nearly every piece has an id that is only a name, so that does not make a form long.
  const isShort = fields.filter(({ type, required }) => type !== "label" || required).length <= 5;
  const isPlain = ({ name, required, isShown }: FormField) =>
    edited.get(name) ?? (isShort || required === true || isShown === true || name in values);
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
