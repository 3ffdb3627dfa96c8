// The exhibit's screen. It teaches as it goes, and its four buttons stand over the table's own.
import { holdVisitors, staffDoor } from "../exhibit/kiosk.js";
import { Stories } from "../exhibit/stories.js";
import { Dice } from "../lib/dice.js";
import { Notice, useTitle, Warnings } from "../lib/frame.js";
import { post } from "../lib/http.js";
import { follow, table } from "../lib/live.js";
import { Figures, Outcomes, WinChance } from "../lib/outlook.js";
import { number, say, signed, switchLanguage, t, tn } from "../lib/texts.js";
import { classes, html, mount, props, useEffect, useState } from "../lib/ui.js";
import { fortune, gameName } from "../lib/words.js";

const INVITING_FACES = { hazard: [3, 4], paschen: [3, 5, 6] };

const press = (action) => post("/exhibit/press", { action });
const languageOf = (code) => props.languages.find((language) => language.code === code);

function useVisitorsLanguage(code) {
  const [, setSpoken] = useState(null);
  useEffect(() => {
    switchLanguage(code, languageOf(code).direction).then(() => setSpoken(code));
  }, [code]);
}

function Throw({ last, game, amiss }) {
  const inviting = INVITING_FACES[game];
  // Above word of a throw that did not count, any faces would be taken for that throw's.
  if (!last && amiss) return html`<div class="last-throw"><${Dice} count=${inviting.length} /></div>`;
  if (!last) return html`<div class="last-throw inviting"><${Dice} faces=${inviting} /></div>`;
  return html`
    <div class="last-throw" key=${last.seq}><${Dice} faces=${last.faces} /></div>
    <p class="marks">
      ${last.won !== null && html`<b class=${fortune(last.won)}>${last.won ? t("You win") : t("You lose")}</b>`}
      ${last.origin === "screen" && html`<span class="on-screen">${t("On-screen dice")}</span>`}
    </p>
    <p class="why">${say(last.why)}</p>`;
}

function Stage({ state, view, own }) {
  const playing = view.stage !== "farewell" && state.game === view.game;
  return html`<section class="baize stage" aria-live="polite">
    ${view.stage === "attract" && html`<p class="welcome">
      ${own.welcome || t("Try your luck at a game that has been played for centuries.")}
    </p>`}
    <${Throw} last=${view.last} game=${view.game} amiss=${view.notice} />
    ${view.notice
      ? html`<p class="ask doubt">${say(view.notice)}</p>`
      : html`<p class="ask">${say(view.prompt)}</p>`}
    ${playing && html`<${Outcomes} state=${state} /><${WinChance} state=${state} />`}
  </section>`;
}

function Purse({ state, view }) {
  const line = (label, value) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`;
  const staked = view.stage !== "farewell" && view.counters !== null && state.stake;
  return html`<section class="card purse">
    <h2>${view.stage === "attract" ? t("You against the house") : t("Your visit")}</h2>
    <dl>
      ${view.counters !== null && html`
        ${line(t("Your counters"), html`${number(view.counters)}
          ${view.gain !== 0 && html` <small class=${fortune(view.gain > 0)}>${signed(view.gain)}</small>`}`)}
        ${staked > 0 && line(t("Staked on this round"), number(staked))}`}
      ${line(t("Rounds won"), view.wins)}${line(t("Rounds lost"), view.losses)}
    </dl>
    ${view.last_round && view.stage === "playing" && html`<p><b>${t("This is your last round.")}</b></p>`}
    ${view.game === "hazard" && view.stage !== "farewell" && html`
      <${Figures} state=${{ ...state, rules: { stakes: "none" } }} />`}
  </section>`;
}

function Buttons({ view }) {
  const next = view.languages[(view.languages.indexOf(view.language) + 1) % view.languages.length];
  return html`<div class="buttons">
    ${view.buttons.map((button) => (button
      ? html`<button data-action=${button.action} lang=${button.action === "language" ? next : null}
          disabled=${!button.enabled || !props.playable} onClick=${() => press(button.action)}>
          <i></i>${button.action === "language" ? languageOf(next).name : say(button.label)}
        </button>`
      : html`<span></span>`))}
  </div>`;
}

function Page() {
  const state = table.use();
  const view = state.mode;
  useVisitorsLanguage(view.language);
  const own = props.wording[view.language] ?? {};
  const title = own.title || gameName(view.game);
  useTitle(title);
  if (view.stage === "closed") {
    return html`<main class="closed" data-stage="closed"><h1 ...${staffDoor}>${say(view.prompt)}</h1></main>`;
  }
  return html`
    <${Warnings} faults=${state.faults} />
    <main class="gallery" data-stage=${view.stage}>
      <div class="title">
        ${props.logo && html`<img src=${props.logo} alt="" />`}
        <h1 class="ornate" ...${staffDoor}>${title}</h1>
        ${props.unlocked && html`<span class="trial">
          ${props.fitted.throw && html`
            <button class="primary" onClick=${() => post("/croupier/throw")}>${t("Throw")}</button>`}
          <a href="/croupier/staff">${t("Staff")}</a>
        </span>`}
      </div>
      <${Stage} state=${state} view=${view} own=${own} />
      <${Purse} state=${state} view=${view} />
      <${Stories} game=${view.game} own=${own} />
      <${Buttons} view=${view} />
      <div class=${classes("still-there", view.reset_in_s === null && "unseen")} role="alert">
        ${view.reset_in_s !== null && html`<p>
          <b>${t("Still there?")}</b>${" "}
          ${tn(
            "Throw or press a button, or the table starts again in {count} second.",
            "Throw or press a button, or the table starts again in {count} seconds.",
            view.reset_in_s,
          )}
        </p>`}
      </div>
    </main>
    <${Notice} />`;
}

if (!props.unlocked) holdVisitors();
mount(Page);
follow();
