// The round at a glance: main and chance, what wins and loses now, and the last throws.
import { Dice } from "./dice.js";
import { number, percent, t } from "./texts.js";
import { html } from "./ui.js";
import { fortune, keepsCounters, resultName } from "./words.js";

const RECENT = 10;

/** "2, 3, 12", with a long run written as "11–18". */
function listTotals(totals) {
  const runs = [];
  for (const total of [...new Set(totals)].sort((a, b) => a - b)) {
    if (runs.at(-1)?.at(-1) === total - 1) runs.at(-1).push(total);
    else runs.push([total]);
  }
  return runs.map((run) => (run.length > 3 ? `${run[0]}–${run.at(-1)}` : run.join(", "))).join(", ");
}

function Figure({ label, value }) {
  return html`<div><dt>${label}</dt><dd>${value}</dd></div>`;
}

export function Figures({ state }) {
  const hazard = state.game === "hazard";
  return html`<dl class="figures">
    ${hazard && html`
      <${Figure} label=${t("Main")} value=${state.main ?? "–"} />
      <${Figure} label=${t("Chance")} value=${state.chance ?? "–"} />`}
    ${keepsCounters(state) && html`<${Figure} label=${t("Bank")} value=${number(state.bank)} />`}
    ${state.odds && state.rules.stakes !== "none" && html`
      <${Figure} label=${t("Odds")} value=${state.odds.chance.join(":")} />`}
  </dl>`;
}

export function Outcomes({ state }) {
  const totals = (...results) => results.flatMap((result) => state.outcomes?.[result] ?? []);
  const wins = totals("nick", "win");
  const loses = totals("out", "loss", "maiden_pasch");
  if (!wins.length) return null;
  return html`<div class="outcomes">
    <p class="won"><span>${t("Wins now")}</span> <b>${listTotals(wins)}</b></p>
    <p class="lost"><span>${t("Loses now")}</span> <b>${listTotals(loses)}</b></p>
  </div>`;
}

export function WinChance({ state }) {
  if (!state.win_chance) return null;
  const [ways, all = 1] = state.win_chance.split("/").map(Number);
  const values = { percent: percent(ways / all), ways, all };
  return html`<p class="win-chance">
    ${t("True chance of winning: {percent} ({ways} in {all})", values)}
  </p>`;
}

export function RecentThrows({ state }) {
  return html`<ol class="recent" aria-label=${t("The last ten throws, newest first")}>
    ${state.recent.map((thrown) => html`<li key=${thrown.seq} class=${fortune(thrown.won)}>
      <${Dice} faces=${thrown.faces} />
      <span><b>${thrown.total}</b> ${resultName(thrown.result)}</span>
    </li>`)}
    ${Array.from({ length: RECENT - state.recent.length }, () => html`<li class="to-come" aria-hidden="true"></li>`)}
  </ol>`;
}

/** The last throw, large. It tumbles in once for each new throw. */
export function LastThrow({ state }) {
  // Older dice would be taken for those in doubt, and another game's for this one's.
  const stands = state.phase !== "unsure" && state.last_throw?.length === state.dice;
  return html`<div class="last-throw" key=${state.recent[0]?.seq}>
    <${Dice} faces=${stands ? state.last_throw : null} count=${state.dice ?? 2} />
  </div>`;
}
