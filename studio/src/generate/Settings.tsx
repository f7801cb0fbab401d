import { known } from "../core/knowledge";
import { Entry, Labelled } from "../ui/controls";
import { inWords } from "../ui/words";

interface SettingsProps {
  values: Record<string, number>;
  /** What a setting is when it is left empty, if not its default. */
  base?: Record<string, number>;
  onChange: (values: Record<string, number>) => void;
}

/** The generator's settings, as the core declares them. */
export function Settings({ values, base = {}, onChange }: SettingsProps) {
  const change = (name: string, typed: string) => {
    const others = Object.fromEntries(Object.entries(values).filter(([each]) => each !== name));
    onChange(typed ? { ...others, [name]: Number(typed) } : others);
  };
  return (
    <div class="settings">
      {known.catalog.settings.map(({ name, summary, least, most, is_rate, default: usual }) => (
        <Labelled label={inWords(name)} hint={summary}>
          <Entry
            value={String(values[name] ?? "")}
            placeholder={String(base[name] ?? usual)}
            range={[least, most, is_rate ? 0.05 : 1]}
            onCommit={(typed) => change(name, typed)}
          />
        </Labelled>
      ))}
    </div>
  );
}
