// The one thing to do next.
import { limitFor, send } from "../lib/commands.js";
import { Payments } from "../lib/correction.js";
import { Dice } from "../lib/dice.js";
import { post } from "../lib/http.js";
import { Thumbnail } from "../lib/picture.js";
import { Query } from "../lib/query.js";
import { number, reason, say, t } from "../lib/texts.js";
import { classes, html, props } from "../lib/ui.js";
import { oddsBet } from "../lib/words.js";
import { Amounts } from "./amounts.js";

// By the rules these are no throw, whatever the dice show.
const NO_THROWS = ["cocked", "stacked"];

function Act({ command, primary, children }) {
  return html`<button class=${classes(primary && "primary")} onClick=${() => send(command)}>
    ${children}
  </button>`;
}

function Mains({ state }) {
  return html`<div class=${classes("mains", state.main && "called")} role="group"
    aria-label=${t("Call the main")}>
    ${state.main && html`<span class="hint">${t("Main")}</span>`}
    ${state.legal.main.numbers.map((main) => html`
      <button aria-pressed=${String(main === state.main)}
        onClick=${() => main !== state.main && send({ do: "main", number: main })}>${main}</button>`)}
  </div>`;
}

function SameAgain({ state }) {
  const parts = state.legal.again.commands.map((command) =>
    command.do === "main"
      ? t("main {number}", command)
      : `${command.player ?? state.thrower} ${command.amount ? number(command.amount) : t("Banco")}`,
  );
  return html`<${Act} command=${{ do: "again" }} primary>
    ${t("Same bets again")}<small>${parts.join(" · ")}</small>
  <//>`;
}

function Coverers({ state, open }) {
  const able = state.players.filter(({ name }) => limitFor(state.legal.cover?.players, name));
  return html`<div class="guests" role="group" aria-label=${t("Who covers?")}>
    ${able.map(({ name }) => html`
      <button onClick=${() => open("seat", { name })}><bdi>${name}</bdi></button>`)}
  </div>`;
}

/** Bets may close with part of the stake uncovered, but the croupier should know it. */
function Uncovered({ state }) {
  const uncovered = state.rules.setter === "players" && state.legal.cover?.uncovered;
  return uncovered > 0 && html`<p class="hint">
    ${t("{uncovered} of {stake} still uncovered.", { uncovered, stake: state.stake })}${" "}
    ${t("Tap a seat to add a cover.")}
  </p>`;
}

function Betting({ state, open }) {
  const { legal } = state;
  const repeats = legal.again?.commands.length > 0;
  const needsMain = legal.main && !state.main;
  const needsStake = !needsMain && legal.stake && !state.stake;
  return html`
    ${legal.main && html`<${Mains} state=${state} />`}
    ${repeats && html`<${SameAgain} state=${state} />`}
    ${needsStake && html`
      <${Amounts} limits=${legal.stake} onPick=${(amount) => send({ do: "stake", amount })} />`}
    ${state.stake > 0 && !legal.close && html`<${Coverers} state=${state} open=${open} />`}
    ${legal.close && html`<${Act} command=${{ do: "close" }} primary=${!repeats}>
      ${state.rules.stakes === "none" ? t("Start the round") : t("Close bets")}
    <//>`}
    ${legal.close && html`<${Uncovered} state=${state} />`}
    ${legal.withdraw && html`<button onClick=${() => open("seat", { name: state.thrower })}>
      ${t("Withdraw from the bank")}
    </button>`}`;
}

function Throwing({ state, open }) {
  const byCamera = props.fitted.picture && !state.faults.some(({ part }) => part === "camera");
  return html`
    ${props.fitted.throw && html`
      <button class="primary" onClick=${() => post("/croupier/throw")}>${t("Throw")}</button>`}
    ${!byCamera && html`<button class=${classes(!props.fitted.throw && "primary")}
      onClick=${() => open("entry")}>${t("Tap in the throw")}</button>`}
    ${byCamera && html`<p class="waiting">
      ${state.landed ? t("Reading the dice…") : t("The camera is watching the tray.")}
    </p>`}
    ${state.legal.odds && html`<button onClick=${() => open("odds")}>${t("Odds bet")}</button>`}`;
}

function Unsure({ state, open }) {
  const { seq, faces, places, reason_code: code } = state.unsure;
  const stands = state.legal.confirm && !NO_THROWS.includes(code);
  const confirm = state.legal.confirm && html`<${Act} command=${{ do: "confirm" }} primary=${stands}>
    ${t("Confirm {faces}", { faces: faces.join("-") })}
  <//>`;
  // Dice that the camera could not find were most likely thrown fairly.
  const unread = code === "unread";
  const noThrow = html`<${Act} command=${{ do: "no_throw" }} primary=${!stands && !unread}>
    ${t("No throw")}
  <//>`;
  const enter = html`<button class=${classes(unread && "primary")} onClick=${() => open("entry")}>
    ${unread ? t("Tap in the throw") : t("Change the faces")}
  </button>`;
  return html`
    <div class="doubt">
      <${Thumbnail} key=${seq} seq=${seq} places=${places} />
      <div>
        <p><b>${reason(state.unsure)}</b></p>
        ${faces.length > 0 && html`<p>${t("Best guess")} <${Dice} faces=${faces} /></p>`}
      </div>
    </div>
    ${unread ? enter : stands ? confirm : noThrow}
    <div class="choices">
      ${!unread && enter}
      ${stands || unread ? noThrow : confirm}
    </div>`;
}

function Held({ state, open }) {
  return html`
    <p><b>${t("The table is on hold: no throw counts now.")}</b></p>
    <${Act} command=${{ do: "resume" }} primary>${t("Resume play")}<//>
    ${state.legal.odds && html`<button onClick=${() => open("odds")}>${t("Odds bet")}</button>`}`;
}

function Idle({ state, open }) {
  if (!state.game || state.ended) {
    return html`<a class="button primary" href="/croupier/setup">${t("Start a sitting")}</a>`;
  }
  if (state.players.length) return html`<p class="hint">${t("Tap a seat to buy in.")}</p>`;
  return html`<button class="primary" onClick=${() => open("guest")}>
    ${t("Seat the first guest")}
  </button>`;
}

function NotCounted({ state }) {
  const { faces, why } = state.not_counted;
  return html`<div class="not-counted">
    <${Dice} faces=${faces} />
    <p>${say(why)}</p>
    ${state.legal.count && html`<${Act} command=${{ do: "count", faces }}>${t("Count it")}<//>`}
  </div>`;
}

function OddsBets({ state }) {
  return html`<ul class="odds-bets">
    ${state.odds_bets.map((bet) => html`<li>${oddsBet(bet)}</li>`)}
  </ul>`;
}

/** What was just paid, or with real chips what is to be paid, until the next bet is made. */
function LastRound({ state }) {
  const last = state.last_round;
  if (last?.round !== state.round - 1 || state.covers.some(({ player }) => player)) return null;
  return html`
    ${last.pay.map((line) => html`<p><b>${say(line)}</b></p>`)}
    ${last.payments.length > 0 && html`<${Payments} payments=${last.payments} caption=${t("Last round")} />`}`;
}

const BY_PHASE = { idle: Idle, betting: Betting, throwing: Throwing, unsure: Unsure, held: Held };

export function Next({ state, open }) {
  return html`<section class="card next" data-phase=${state.phase} aria-labelledby="prompt">
    <h2 id="prompt" aria-live="polite">${say(state.prompt)}</h2>
    <${BY_PHASE[state.phase]} state=${state} open=${open} />
    ${state.queried && html`<${Query} key=${state.queried.throw} state=${state} mayAnswer />`}
    ${state.phase === "betting" && html`<${LastRound} state=${state} />`}
    ${state.not_counted && html`<${NotCounted} state=${state} />`}
    ${state.odds_bets.length > 0 && html`<${OddsBets} state=${state} />`}
    ${state.waiting.length > 0 && html`<p class="hint">
      ${t("Sitting down after this round: {names}", {
        names: state.waiting.map(({ name }) => name).join(", "),
      })}
    </p>`}
  </section>`;
}
