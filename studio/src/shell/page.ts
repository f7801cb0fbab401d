/** The page is its own template: one that plays a dungeon differs only in its `#dungeon` slot. */
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

function sheetIn(page: Document): string | null {
  const sheet: unknown = JSON.parse(page.getElementById("dungeon")?.textContent ?? "null");
  return typeof sheet === "string" ? sheet : null;
}

export const embeddedSheet = sheetIn(document);

/** A parsed document is inert: none of its scripts run. */
export function sheetInPage(html: string): string | null {
  return sheetIn(new DOMParser().parseFromString(html, "text/html"));
}

export function playablePage(sheet: string): string {
  const slot = pristine.querySelector("#dungeon");
  if (slot) slot.textContent = JSON.stringify(sheet).replaceAll("<", "\\u003c");
  return `<!doctype html>\n${pristine.outerHTML}`;
}
