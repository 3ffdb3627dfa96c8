// The lamps, digits and buttons of a table with mock pins.
import { post, useJson } from "./http.js";
import { t } from "./texts.js";
import { classes, html } from "./ui.js";

const EVERY_MS = 100; // the shortest step of a show
const MAINS = [5, 6, 7, 8, 9];
// Segments A to G, which are bits 6 to 0 of a digit's byte.
const SEGMENTS = ["M5 3h10", "M17 5v10", "M17 19v10", "M5 31h10", "M3 19v10", "M3 5v10", "M5 17h10"];
const POINT = 0x80;

const lampNames = () => ({
  bets: t("Bets"),
  throw: t("Throw"),
  win: t("Win"),
  lose: t("Lose"),
  check: t("Check"),
  fault: t("Fault"),
});

const buttonNames = () => ({
  close: t("Close"),
  confirm: t("Confirm"),
  no_throw: t("No throw"),
  undo: t("Undo"),
});

function Lamp({ name, label, lit }) {
  const told = lit ? t("{lamp}: lit", { lamp: label }) : t("{lamp}: dark", { lamp: label });
  return html`<span class=${classes("lamp", lit && "lit")} data-lamp=${name} role="img"
    aria-label=${told}><i></i>${label}</span>`;
}

function Digits({ segments, text }) {
  return html`<svg class="digits" viewBox="-4 -3 208 40" role="img"
    aria-label=${t("Bank display: {text}", { text: text.trim() })}>
    ${segments.map((bits, place) => html`<g transform="translate(${place * 25 + 2}) skewX(-5)">
      ${SEGMENTS.map((path, index) => html`
        <path d=${path} class=${classes(bits & (0x40 >> index) && "lit")} />`)}
      <path d="M21 31h.1" class=${classes(bits & POINT && "lit")} />
    </g>`)}
  </svg>`;
}

export function Panel() {
  const panel = useJson("/croupier/panel", { everyMs: EVERY_MS });
  if (!panel) return null;
  const sounding = panel.buzzer || panel.tone_hz;
  return html`<section class="panel" aria-label=${t("Lamps and bank display")}>
    <div class="lamps">
      ${Object.entries(lampNames()).map(([name, label]) => html`
        <${Lamp} name=${name} label=${label} lit=${panel.lamps[name]} />`)}
    </div>
    <div class="lamps">
      ${MAINS.map((main) => html`
        <${Lamp} name="main_${main}" label=${main} lit=${panel.lamps[`main_${main}`]} />`)}
      <${Lamp} name="sound" label=${t("Sound")} lit=${sounding} />
    </div>
    <${Digits} segments=${panel.segments} text=${panel.display} />
    <div class="push-buttons">
      ${Object.entries(buttonNames()).map(([button, label]) => html`
        <button data-button=${button} aria-label=${t("Table button: {name}", { name: label })}
          onClick=${() => post("/croupier/panel", { button })}><i></i>${label}</button>`)}
    </div>
  </section>`;
}
