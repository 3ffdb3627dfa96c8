// Preact with htm: components from template strings, with no build step. Values are always text.
import { html, render, useEffect, useState } from "../../vendor/htm-preact-3.1.1.js";

export * from "../../vendor/htm-preact-3.1.1.js";

/** What the server told this page when it was made. */
export const props = JSON.parse(document.getElementById("props").textContent);

export function mount(Page) {
  render(html`<${Page} />`, document.getElementById("page"));
}

/** A value that lives outside the components. `use` redraws its caller when the value changes. */
export function shared(value) {
  const listeners = new Set();
  return {
    get: () => value,
    set(next) {
      value = next;
      listeners.forEach((listener) => listener(next));
    },
    use() {
      const [, redraw] = useState(value);
      useEffect(() => {
        listeners.add(redraw);
        redraw(value);
        return () => listeners.delete(redraw);
      }, []);
      return value;
    },
  };
}

/** A class attribute from those names that are not false. */
export const classes = (...names) => names.filter(Boolean).join(" ");

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Wraps a form's handler, and gives it the fields by name and the form. */
export function submitted(handler) {
  return (event) => {
    event.preventDefault();
    handler(Object.fromEntries(new FormData(event.target)), event.target);
  };
}

/** A row of figures. Each tile is `[label, value]`. */
export function Tiles({ tiles }) {
  return html`<dl class="tiles">
    ${tiles.map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}
  </dl>`;
}
