/** The text and the buttons round the canvas. */

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

export function say(text: string): void {
  element("message").textContent = text;
}

export function showPack(hearts: number, pack: string[], square: string): void {
  element("pack").textContent = ["♥".repeat(hearts), ...pack].join(" · ");
  element("game").dataset.square = square;
}

/** The button then gives up the focus, so that Space goes on swinging the sword. */
export function onButton(id: string, press: () => void): void {
  element(id).onclick = () => {
    element(id).blur();
    press();
  };
}
