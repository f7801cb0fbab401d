import { X, type IconNode } from "lucide";
import { createContext, h, type ComponentChildren } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";

export function Icon({ of }: { of: IconNode }) {
  return (
    <svg
      class="icon"
      viewBox="0 0 24 24"
      fill="none"
      stroke="currentColor"
      stroke-width="2"
      stroke-linecap="round"
      stroke-linejoin="round"
      aria-hidden="true"
    >
      {of.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}

interface ButtonProps {
  label: string;
  onClick: () => void;
  icon?: IconNode;
  /** Shows the icon alone. The label is then its tooltip. */
  bare?: boolean;
  look?: "primary" | "quiet";
  pressed?: boolean;
  disabled?: boolean;
  shortcut?: string;
}

export function Button({ label, onClick, icon, bare, look, pressed, disabled, shortcut }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${look ?? ""} ${bare ? "bare" : ""}`}
      aria-label={label}
      aria-pressed={pressed}
      title={shortcut ? `${label} (${shortcut})` : bare ? label : undefined}
      disabled={disabled}
      onClick={() => onClick()}
    >
      {icon && <Icon of={icon} />}
      {!bare && <span>{label}</span>}
    </button>
  );
}

interface TabsProps<Value> {
  label: string;
  tabs: readonly { value: Value; label: string; icon?: IconNode }[];
  chosen: Value | undefined;
  onChoose: (value: Value) => void;
}

export function Tabs<Value>({ label, tabs, chosen, onChoose }: TabsProps<Value>) {
  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {tabs.map((tab) => (
        <button type="button" role="tab" aria-selected={tab.value === chosen} onClick={() => onChoose(tab.value)}>
          {tab.icon && <Icon of={tab.icon} />}
          <span>{tab.label}</span>
        </button>
      ))}
    </div>
  );
}

export function Labelled({ label, hint, children }: { label: string; hint?: string; children: ComponentChildren }) {
  return (
    <div class="field">
      <label class="field">
        <span>{label}</span>
        {children}
      </label>
      {hint && <small>{hint}</small>}
    </div>
  );
}

export function Check({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}) {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface EntryProps {
  value: string;
  onCommit: (value: string) => void;
  /** Hears each keystroke. */
  onType?: (value: string) => void;
  label?: string;
  placeholder?: string;
  /** Makes it a number's entry. */
  range?: [least?: number, most?: number, step?: number];
  suggestions?: string[];
  lines?: number;
}

/** Text that takes effect on Enter, or when the focus leaves it. */
export function Entry({ value, onCommit, onType, label, placeholder, range, suggestions, lines }: EntryProps) {
  const [typed, setTyped] = useState<string>();
  const list = useId();
  const commit = ({ currentTarget }: { currentTarget: { value: string } }) => {
    if (currentTarget.value !== value) onCommit(currentTarget.value);
    setTyped(undefined);
  };
  const shared = {
    value: typed ?? value,
    placeholder,
    "aria-label": label,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => {
      setTyped(currentTarget.value);
      onType?.(currentTarget.value);
    },
    onChange: commit,
    onBlur: () => setTyped(undefined),
  };
  if (lines) return <textarea rows={lines} {...shared} />;
  if (range) return <input type="number" min={range[0]} max={range[1]} step={range[2]} {...shared} />;
  return (
    <>
      <input autocapitalize="off" list={suggestions && list} {...shared} />
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((each) => (
            <option value={each} />
          ))}
        </datalist>
      )}
    </>
  );
}

interface ChoiceProps {
  value: string;
  options: readonly (readonly [value: string, label: string])[];
  onChoose: (value: string) => void;
  label?: string;
}

export function Choice({ value, options, onChoose, label }: ChoiceProps) {
  return (
    <select value={value} aria-label={label} onChange={(event) => onChoose(event.currentTarget.value)}>
      {options.map(([each, words]) => (
        <option key={each} value={each}>
          {words}
        </option>
      ))}
    </select>
  );
}

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ComponentChildren;
}

/** What the page has to tell the user. A dialog shows it too, since the page behind it cannot be used. */
export const dialogNotices = createContext<ComponentChildren>(null);

/** Modal for as long as it is rendered. On a phone it rises from the bottom. */
export function Dialog({ title, onClose, wide, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class={wide ? "wide" : undefined} aria-label={title} onClose={() => onClose()} closedby="any">
      <header class="row">
        <h2 class="grow">{title}</h2>
        <Button label="Close" icon={X} bare look="quiet" onClick={onClose} />
      </header>
      {useContext(dialogNotices)}
      <div class="stack">{children}</div>
    </dialog>
  );
}
