// The croupier's view of the table.
import { send } from "../lib/commands.js";
import { CorrectionSheet } from "../lib/correction.js";
import { Frame } from "../lib/frame.js";
import { post } from "../lib/http.js";
import { follow, table } from "../lib/live.js";
import { Panel } from "../lib/panel.js";
import { LivePicture } from "../lib/picture.js";
import { say, t } from "../lib/texts.js";
import { html, mount, props, useLayoutEffect, useState } from "../lib/ui.js";
import { Baize } from "../table/baize.js";
import { EntrySheet } from "../table/entry.js";
import { Next } from "../table/next.js";
import { OddsSheet } from "../table/odds.js";
import { SeatSheet } from "../table/seat.js";
import { GuestSheet, MoreSheet, OtherGame, Tools } from "../table/tools.js";

const SHEETS = {
  correction: CorrectionSheet,
  entry: EntrySheet,
  guest: GuestSheet,
  more: MoreSheet,
  odds: OddsSheet,
  seat: SeatSheet,
};

function useShortcuts(state, open) {
  useLayoutEffect(() => {
    const pressed = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      if (document.querySelector("dialog") || event.target.matches("input")) return;
      const key = event.key.toLowerCase();
      const command = { a: "again", c: "close", y: "confirm", n: "no_throw", u: "undo" }[key];
      if (state.legal[command]) send({ do: command });
      else if (state.legal.main?.numbers.includes(Number(key))) send({ do: "main", number: Number(key) });
      else if (key === "d" && state.game) open("entry");
      else if (key === "o" && state.legal.odds) open("odds");
    };
    document.addEventListener("keydown", pressed);
    return () => document.removeEventListener("keydown", pressed);
  });
}

function Simulator({ state }) {
  return html`<div class="choices">
    ${state.phase !== "throwing" && html`
      <button onClick=${() => post("/croupier/throw")}>${t("Throw too early")}</button>`}
    <button onClick=${() => post("/croupier/throw", { badly: true })}>${t("A doubtful throw")}</button>
  </div>`;
}

function Page() {
  const state = table.use();
  const [sheet, setSheet] = useState(null);
  const open = (name, details) => setSheet({ name, details });
  useShortcuts(state, open);
  return html`<${Frame} title=${t("Table")}>
    <div class="room">
      <div class="call" aria-live="polite">
        <span>${t("Call out")}</span>
        <q>${say(state.call)}</q>
        ${state.game && html`<${OtherGame} state=${state} />`}
      </div>
      <${Next} state=${state} open=${open} />
      <${Baize} state=${state} open=${open} />
      <div class="instruments">
        ${props.fitted.picture && html`<section aria-label=${t("Camera")}>
          <${LivePicture} />
          ${props.fitted.throw && html`<${Simulator} state=${state} />`}
        </section>`}
        ${props.fitted.bench && html`<${Panel} />`}
        ${state.notices.map((notice) => html`<p class="card">${say(notice)}</p>`)}
      </div>
    </div>
    <${Tools} state=${state} open=${open} />
    ${sheet && html`<${SHEETS[sheet.name]} ...${sheet.details} state=${state} open=${open}
      onClose=${() => setSheet(null)} />`}
  <//>`;
}

mount(Page);
follow();
