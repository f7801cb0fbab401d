import type { Setting, Settings as Values } from "../core/catalog";
import { known } from "../core/knowledge";
import { Check, Entry, Labelled } from "../ui/controls";
import { inWords } from "../ui/words";

interface SettingsProps {
  values: Values;
  /** What a setting is when it is left empty, if not its default. */
  base?: Values;
  onChange: (values: Values) => void;
}

const examples: Record<string, string[]> = {
  beats: ["entrance, 2..4 rooms, miniboss, tool, boss_key, boss"],
  cell: ["9x7", "11x7", "12x7", "13x7"],
};

const written = (value: Values[string] | undefined) => [value ?? []].flat().join(", ");

function Field({ setting, values, base = {}, onChange }: SettingsProps & { setting: Setting }) {
  const { name, summary, least, most, is_rate } = setting;
  const usual = base[name] ?? setting.default;
  const change = (value: Values[string] | undefined) => {
    const others = Object.fromEntries(Object.entries(values).filter(([each]) => each !== name));
    onChange(value === undefined ? others : { ...others, [name]: value });
  };
  if (typeof setting.default === "boolean")
    return (
      <div class="field" data-setting={name}>
        <Check
          label={inWords(name)}
          checked={Boolean(values[name] ?? usual)}
          onChange={(isOn) => change(isOn === Boolean(usual) ? undefined : isOn)}
        />
        <small>{summary}</small>
      </div>
    );
  const isText = typeof setting.default === "string";
  return (
    <div data-setting={name}>
      <Labelled label={inWords(name)} hint={summary}>
        <Entry
          value={written(values[name])}
          placeholder={written(usual) || "Any"}
          range={isText ? undefined : [least, most, is_rate ? 0.05 : 1]}
          suggestions={examples[name]}
          onCommit={(typed) => change(typed.trim() ? (isText ? typed.trim() : Number(typed)) : undefined)}
        />
      </Labelled>
    </div>
  );
}

/** The generator's settings, as the core declares them: all of them, or `only` some. */
export function Settings({ only, ...props }: SettingsProps & { only?: string[] }) {
  const all = known.catalog.settings;
  const shown = only?.flatMap((name) => all.filter((each) => each.name === name)) ?? all;
  return (
    <div class="settings">
      {shown.map((setting) => (
        <Field key={setting.name} setting={setting} {...props} />
      ))}
    </div>
  );
}
