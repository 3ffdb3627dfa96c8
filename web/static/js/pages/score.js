// Score mode: the table follows the dice, and this page follows the table.
import { Doubts } from "../history/doubts.js";
import { send } from "../lib/commands.js";
import { Frame } from "../lib/frame.js";
import { post } from "../lib/http.js";
import { follow, table } from "../lib/live.js";
import { Figures, LastThrow, Outcomes, RecentThrows, WinChance } from "../lib/outlook.js";
import { Panel } from "../lib/panel.js";
import { LivePicture } from "../lib/picture.js";
import { Query } from "../lib/query.js";
import { number, reason, say, t } from "../lib/texts.js";
import { html, mount, props, Tiles, useState } from "../lib/ui.js";
import { fortune, gameName } from "../lib/words.js";
import { EntrySheet } from "../table/entry.js";

const MAINS = [5, 6, 7, 8, 9];

const press = (action, choice) => post("/croupier/mode", { action, choice });
const isEnabled = (view, action) => view.buttons.some((button) => button?.action === action && button.enabled);

function Doubt({ state, doubt, onEnter }) {
  const faces = doubt.faces;
  return html`<div class="left-out">
    <p><b>${t("Not scored.")}</b> ${reason(doubt)}</p>
    ${props.croupier && html`<div class="choices">
      ${faces.length === state.dice && html`<button onClick=${() => send({ do: "throw", faces })}>
        ${t("Score it as {faces}", { faces: faces.join("-") })}
      </button>`}
      <button onClick=${onEnter}>${t("Enter the dice")}</button>
    </div>`}
  </div>`;
}

function Stage({ state, view, onEnter }) {
  return html`<section class="baize stage">
    <h2 class="ornate">${gameName(state.game)}</h2>
    <${LastThrow} state=${state} />
    ${state.game === "hazard" && html`<${Figures} state=${state} />`}
    <div aria-live="polite">
      ${view.doubt
        ? html`<${Doubt} state=${state} doubt=${view.doubt} onEnter=${onEnter} />`
        : html`<p class="why ${fortune(view.last?.won ?? null)}">
            ${view.last ? say(view.last.why) : t("Throw the dice.")}
          </p>`}
    </div>
    ${state.queried && html`
      <${Query} key=${state.queried.throw} state=${state} mayAnswer=${props.croupier} />`}
    <${Outcomes} state=${state} />
    <${WinChance} state=${state} />
  </section>`;
}

function Controls({ state, view, onEnter }) {
  return html`
    ${props.fitted.throw && html`
      <button class="primary" onClick=${() => post("/croupier/throw")}>${t("Throw")}</button>`}
    ${state.game === "hazard" && html`<div class="choices" role="group" aria-label=${t("Change the main")}>
      <span>${t("Main")}</span>
      ${MAINS.map((main) => html`<button aria-pressed=${String(main === state.main)}
        disabled=${!isEnabled(view, "main")} onClick=${() => press("main", main)}>${main}</button>`)}
    </div>`}
    <div class="choices">
      <button disabled=${!isEnabled(view, "undo")} onClick=${() => send({ do: "undo" })}>
        ${t("Take back the last throw")}
      </button>
      <button onClick=${onEnter}>${t("Enter the dice")}</button>
      <button onClick=${() => press("restart")}>${t("Start again")}</button>
      <a class="button" download href="/croupier/exports/throws">${t("Download")}</a>
    </div>`;
}

function Page() {
  const state = table.use();
  const [entering, setEntering] = useState(false);
  const given = { state, view: state.mode, onEnter: () => setEntering(true) };
  const { throws, wins, losses } = state.tally;
  const tiles = [[t("Throws"), throws], [t("Won"), wins], [t("Lost"), losses]]
    .slice(0, state.game === "free" ? 1 : undefined)
    .map(([label, count]) => [label, number(count)]);
  return html`<${Frame} title=${t("Score")}>
    <div class="scoreboard">
      <${Stage} ...${given} />
      <${RecentThrows} state=${state} />
      <div class="aside">
        <section class="card tally">
          <h2>${t("Tally")}</h2>
          <${Tiles} tiles=${tiles} />
          ${props.croupier
            ? html`<${Controls} ...${given} />`
            : html`<a class="button" href="/login">${t("Sign in to see the camera and review unsure throws.")}</a>`}
        </section>
        ${props.croupier && html`
          ${props.fitted.picture && html`<${LivePicture} />`}
          <${Doubts} changes=${state.mode.doubt?.seq} />
          ${props.fitted.bench && html`<${Panel} />`}`}
      </div>
    </div>
    ${entering && html`<${EntrySheet} state=${state} onClose=${() => setEntering(false)} />`}
  <//>`;
}

mount(Page);
follow();
