// Shares that were seen, each with its interval, against the exact share.
import { number, percent, t } from "../lib/texts.js";
import { html } from "../lib/ui.js";

const [TOP, FOOT, HEIGHT] = [10, 190, 214]; // in px; across, the chart is in percent of its width
const MOST_LABELS = 16;
const FEWEST_PLACES = 4;
const TICK_STEPS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.25];
const MOST_TICKS = 5;

function Bar({ bar, place, places, y, labelled }) {
  const x = (part) => `${(100 * (place + part)) / places}%`;
  const across = (from, to, share) => ({ x1: x(from), x2: x(to), y1: y(share), y2: y(share) });
  return html`<g>
    <rect class="seen" x=${x(0.14)} width="${72 / places}%" y=${y(bar.share)} height=${FOOT - y(bar.share)} />
    <line class="exact" ...${across(0.06, 0.94, bar.expected)} />
    <line class="range" x1=${x(0.5)} x2=${x(0.5)} y1=${y(bar.low)} y2=${y(bar.high)} />
    <line class="range" ...${across(0.42, 0.58, bar.low)} />
    <line class="range" ...${across(0.42, 0.58, bar.high)} />
    ${labelled && html`<text x=${x(0.5)} y=${HEIGHT - 5}>${bar.label}</text>`}
  </g>`;
}

function Numbers({ heading, bars }) {
  return html`<details>
    <summary>${t("The numbers")}</summary>
    <table>
      <thead><tr>
        ${[heading, t("Times"), t("Seen"), t("95% interval"), t("Exact")].map((name) => html`<th>${name}</th>`)}
      </tr></thead>
      <tbody>
        ${bars.map((bar) => html`<tr>
          <td>${bar.label}</td><td>${number(bar.count)}</td><td>${percent(bar.share)}</td>
          <td>${percent(bar.low)} – ${percent(bar.high)}</td><td>${percent(bar.expected, 2)}</td>
        </tr>`)}
      </tbody>
    </table>
  </details>`;
}

function Key() {
  const entry = (label, shape) => html`<span><svg viewBox="0 0 20 20" aria-hidden="true">${shape}</svg>${label}</span>`;
  return html`<p class="key">
    ${entry(t("Seen"), html`<rect class="seen" x="3" y="2" width="14" height="18" />`)}
    ${entry(t("95% interval"), html`<path class="range" d="M6 2h8M10 2v16M6 18h8" />`)}
    ${entry(t("Exact"), html`<path class="exact" d="M0 10h20" />`)}
  </p>`;
}

/** Each bar is one of the report's, with a `label`. `heading` says what the labels are. */
export function Chart({ title, heading, bars }) {
  const highest = Math.max(...bars.flatMap((bar) => [bar.high, bar.expected]));
  const step = TICK_STEPS.find((size) => highest / size <= MOST_TICKS);
  const ticks = Array.from({ length: Math.ceil(highest / step) + 1 }, (_, index) => index * step);
  const y = (share) => FOOT - ((FOOT - TOP) * share) / ticks.at(-1);
  const every = Math.ceil(bars.length / MOST_LABELS);
  const places = Math.max(bars.length, FEWEST_PLACES);
  const first = (places - bars.length) / 2;
  return html`<section class="card">
    <h2>${title}</h2>
    <div class="chart">
      <svg height=${HEIGHT} role="img" aria-label=${title}>
        ${ticks.map((tick) => html`<g class="axis">
          <line x1="0" x2="100%" y1=${y(tick)} y2=${y(tick)} />
          <text x="-6" y=${y(tick) + 4}>${percent(tick, 0)}</text>
        </g>`)}
        ${bars.map((bar, place) => html`
          <${Bar} bar=${bar} place=${first + place} places=${places} y=${y} labelled=${place % every === 0} />`)}
      </svg>
    </div>
    <${Key} />
    <${Numbers} heading=${heading} bars=${bars} />
  </section>`;
}
