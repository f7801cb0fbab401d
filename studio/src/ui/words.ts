/** "needs_all" as "Needs all". */
export function inWords(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** A value of the `[state]`: "Water: high", "Alarm: no", "Bombs: 3". */
export function valueInWords(name: string, value: string | number | boolean): string {
  return `${inWords(name)}: ${typeof value === "boolean" ? (value ? "yes" : "no") : String(value).replaceAll("_", " ")}`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
