/** The page is its own template: one that plays a dungeon differs only in its `#dungeon` slot. */
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

export const embeddedSheet = JSON.parse(document.getElementById("dungeon")?.textContent ?? "null") as string | null;

export function playablePage(sheet: string): string {
  const slot = pristine.querySelector("#dungeon");
  if (slot) slot.textContent = JSON.stringify(sheet).replaceAll("<", "\\u003c");
  return `<!doctype html>\n${pristine.outerHTML}`;
}
