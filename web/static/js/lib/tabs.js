// Sections of a page, of which one shows. The address remembers which.
import { html, useState } from "./ui.js";

export function useTab(names) {
  const [wanted, setWanted] = useState(location.hash.slice(1));
  const choose = (name) => {
    history.replaceState(null, "", `#${name}`);
    setWanted(name);
  };
  return [names.includes(wanted) ? wanted : names[0], choose];
}

/** Each tab is `{ name, label }`. */
export function Tabs({ tabs, current, onPick }) {
  return html`<div class="tabs">
    ${tabs.map(({ name, label }) => html`
      <button aria-pressed=${String(name === current)} onClick=${() => onPick(name)}>${label}</button>`)}
  </div>`;
}
