// Are the dice fair? The report is made when the page opens, since it reads every throw.
import { Chart } from "../fairness/chart.js";
import { Frame } from "../lib/frame.js";
import { post, useJson } from "../lib/http.js";
import { follow } from "../lib/live.js";
import { dateAndTime, number, say, t } from "../lib/texts.js";
import { html, mount, Tiles, useState } from "../lib/ui.js";
import { gameName } from "../lib/words.js";

const SMALLEST_P = 0.001;
const PATIENCE_MS = 120000;

const pValue = (p) => (p < SMALLEST_P ? `< ${number(SMALLEST_P, 3)}` : number(p, 3));
const byValue = (bars) => bars.map((bar) => ({ ...bar, label: bar.value }));

function Verdict({ report }) {
  const heading = {
    too_few: t("Too early to say"),
    no_evidence: t("The dice look fair"),
    suspect: t("The dice do not look fair"),
  }[report.verdict];
  const { sure, referred, corrected } = report.readings;
  return html`<section class="card" data-verdict=${report.verdict}>
    <h2>${heading}</h2>
    <p>${say(report.summary)}</p>
    ${report.verdict === "too_few" && html`
      <progress value=${report.throws} max=${report.needed} aria-label=${t("Throws")} />`}
    <${Tiles} tiles=${[
      [t("Throws"), number(report.throws)],
      [t("Sure"), number(sure)],
      [t("Unsure"), number(referred)],
      [t("Corrected"), number(corrected)],
    ]} />
    ${report.since && html`<p class="hint">${t("Since {date}", { date: dateAndTime(report.since) })}</p>`}
  </section>`;
}

function Charts({ report }) {
  const wins = report.wins.map((bar) => ({ ...bar, label: gameName(bar.game) }));
  return html`<div class="charts">
    <${Chart} title=${t("Faces")} heading=${t("Face")} bars=${byValue(report.faces)} />
    ${report.totals.map(({ dice, bars }) => html`
      <${Chart} title=${t("Totals of {dice} dice", { dice })} heading=${t("Total")} bars=${byValue(bars)} />`)}
    ${wins.length > 0 && html`<${Chart} title=${t("The thrower's wins")} heading=${t("Game")} bars=${wins} />`}
  </div>`;
}

function Tests({ tests }) {
  return html`<section class="card">
    <h2>${t("What was tested")}</h2>
    <ul class="rows">
      ${tests.map((test) => html`<li>
        <span class="mark ${test.flagged ? "lost" : "won"}">${test.flagged ? t("Flagged") : t("Passed")}</span>
        <span class="grow">${say(test)}
          <small>${t("Adjusted p-value: {p}", { p: pValue(test.adjusted_p) })}</small>
        </span>
      </li>`)}
    </ul>
  </section>`;
}

function Page() {
  const [starts, setStarts] = useState(0);
  const report = useJson("/croupier/fairness/report", { key: starts, patienceMs: PATIENCE_MS });
  const afresh = () => post("/croupier/fairness/afresh").then(() => setStarts(starts + 1));
  return html`<${Frame} title=${t("Fairness")}>
    <div class="office">
      ${report && html`
        <${Verdict} report=${report} />
        ${report.throws > 0 && html`<${Charts} report=${report} />`}
        ${report.tests.length > 0 && html`<${Tests} tests=${report.tests} />`}
        <section class="card">
          <h2>${t("How to read this")}</h2>
          ${report.notes.map((note) => html`<p>${say(note)}</p>`)}
        </section>`}
      <details class="card" key=${starts}>
        <summary>${t("Have the dice been changed?")}</summary>
        <p>${t("Later reports will leave out every throw so far. The history keeps them.")}</p>
        <button onClick=${afresh}>${t("Start afresh")}</button>
      </details>
    </div>
  <//>`;
}

mount(Page);
follow();
