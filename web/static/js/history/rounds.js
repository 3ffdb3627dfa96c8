// Every round, newest first, with its bets, throws, photos, corrections and payments.
import { CorrectionSheet, Payments } from "../lib/correction.js";
import { Dice } from "../lib/dice.js";
import { useJson } from "../lib/http.js";
import { Thumbnail } from "../lib/picture.js";
import { cause, dateAndTime, number, say, t, time } from "../lib/texts.js";
import { html, useState } from "../lib/ui.js";
import { fortune, gameName, nameOf, oddsBet, resultName } from "../lib/words.js";

const sourceName = (source) =>
  ({
    croupier: t("the croupier"),
    api: t("a program"),
    button: t("a table button"),
    camera: t("the camera"),
    mode: t("the table"),
  })[source] ?? source;

function provenance({ origin, reading, source }) {
  const who = sourceName(source);
  if (reading?.status === "unsure") {
    if (!reading.faces.length) return `${t("Entered by {who}.", { who })} ${cause(reading)}`;
    const values = { faces: reading.faces.join("-"), who };
    return `${t("The camera guessed {faces}, and {who} settled it.", values)} ${cause(reading)}`;
  }
  if (origin === "camera") return t("Read by the camera.");
  return origin === "screen" ? t("On-screen dice") : t("Entered by {who}.", { who });
}

function Throw({ thrown, correct }) {
  return html`<li>
    <${Dice} faces=${thrown.faces} />
    <span class="grow">
      <b class=${fortune(thrown.won)}>${thrown.total} ${resultName(thrown.result)}</b>
      <small>${time(thrown.at)} · ${provenance(thrown)}</small>
      ${thrown.corrections.map(({ at, was, faces, source, taken_back: takenBack }) => html`
        <small class="corrected">
          ${time(at)}${" · "}
          ${t("Corrected from {was} to {faces} by {who}.", { was, faces, who: sourceName(source) })}
          ${takenBack.length > 0 && ` ${t("Taken back")}: ${takenBack.map(say).join("; ")}`}
        </small>`)}
    </span>
    <span class="actions">
      ${thrown.correctable && html`<button onClick=${() => correct(thrown)}>${t("Correct")}</button>`}
      ${thrown.photo && html`<${Thumbnail} key=${thrown.seq} seq=${thrown.seq} />`}
    </span>
  </li>`;
}

function Steps({ steps }) {
  return html`<li class="steps"><span>
    ${steps.map((step, index) => html`${index > 0 && " · "}${step.undone
      ? html`<s>${say(step)}</s> <b>(${t("Undone")})</b>`
      : say(step)}`)}
  </span></li>`;
}

/** The round in order: each throw, and each run of steps between two throws. */
function linesOf(round) {
  const thrown = new Set(round.throws.map(({ seq }) => seq));
  const steps = round.steps.filter(({ seq }) => !thrown.has(seq));
  const undone = round.undone.map((step) => ({ ...step, undone: true }));
  const lines = [];
  for (const entry of [...steps, ...undone, ...round.throws].sort((a, b) => a.seq - b.seq)) {
    if (thrown.has(entry.seq)) lines.push({ thrown: entry });
    else if (lines.at(-1)?.steps) lines.at(-1).steps.push(entry);
    else lines.push({ steps: [entry] });
  }
  return lines;
}

/** The bets as they were honoured, which may be less than was offered. */
function Bets({ round }) {
  const bet = (player, words) => html`<li><bdi>${nameOf(player)}</bdi> <b>${words}</b></li>`;
  return html`<ul class="payments">
    <li class="caption">${t("Bets")}</li>
    ${bet(round.thrower, t("Stakes {amount}", { amount: number(round.stake) }))}
    ${round.covers.map(({ player, amount }) => bet(player, t("Covers {amount}", { amount: number(amount) })))}
    ${round.odds_bets.map((laid) => html`<li>${oddsBet(laid)}</li>`)}
  </ul>`;
}

function Round({ round, correct }) {
  const main = round.throws.at(-1)?.main;
  const values = { thrower: round.thrower ?? t("The thrower") };
  const outcome = {
    won: t("{thrower} won", values),
    lost: t("{thrower} lost", values),
    void: t("Called off"),
  }[round.outcome];
  return html`<section class="card round">
    <div class="round-head">
      <h2>${t("Round {number}", { number: round.round })}${outcome && `: ${outcome}`}</h2>
      <p class="hint">
        ${gameName(round.game)} · ${main && `${t("main {number}", { number: main })} · `}
        ${t("Sitting {number}", { number: round.sitting })}
        ${round.steps.length > 0 && ` · ${dateAndTime(round.steps.at(-1).at)}`}
      </p>
    </div>
    ${round.stake > 0 && html`<${Bets} round=${round} />`}
    <ol class="rows">
      ${linesOf(round).map((line) => html`<${line.steps ? Steps : Throw} ...${line} correct=${correct} />`)}
    </ol>
    ${round.payments.length > 0 && html`<${Payments} payments=${round.payments} caption=${t("Paid")} />`}
  </section>`;
}

export function Rounds({ state }) {
  const [pages, setPages] = useState([]);
  const [correcting, correct] = useState(null);
  const url = pages.length ? `/croupier/rounds?before=${pages.at(-1)}` : "/croupier/rounds";
  const page = useJson(url, { key: state.seq });
  if (!page) return null;
  const turn = (to) => {
    setPages(to);
    scrollTo(0, 0);
  };
  return html`
    ${page.rounds.length === 0 && html`<p class="card">${t("No round has been played yet.")}</p>`}
    ${page.rounds.map((round) => html`<${Round} key=${round.first_seq} round=${round} correct=${correct} />`)}
    <div class="choices">
      ${pages.length > 0 && html`
        <button onClick=${() => turn(pages.slice(0, -1))}>${t("Newer rounds")}</button>`}
      ${page.more && html`<button onClick=${() => turn([...pages, page.rounds.at(-1).first_seq])}>
        ${t("Older rounds")}
      </button>`}
    </div>
    ${correcting && html`<${CorrectionSheet} thrown=${correcting} onClose=${() => correct(null)} />`}`;
}
