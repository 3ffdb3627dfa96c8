// What is always in reach, along the foot of the page, and the rarer commands behind "More".
import { send } from "../lib/commands.js";
import { SeatGuest } from "../lib/guests.js";
import { Sheet } from "../lib/sheet.js";
import { say, t } from "../lib/texts.js";
import { html } from "../lib/ui.js";
import { gameName } from "../lib/words.js";

export function Tools({ state, open }) {
  return html`<div class="tools" role="group" aria-label=${t("Always in reach")}>
    <button class="undo" disabled=${!state.undo} onClick=${() => send({ do: "undo" })}>
      ${t("Undo")}<small>${state.undo ? say(state.undo) : t("Nothing to take back")}</small>
    </button>
    <button disabled=${!state.game || state.ended} onClick=${() => open("entry")}>
      ${t("Enter the dice")}
    </button>
    <button disabled=${!state.legal.seat} onClick=${() => open("guest")}>${t("Seat a guest")}</button>
    <button onClick=${() => open("more")}>${t("More")}</button>
  </div>`;
}

export function OtherGame({ state }) {
  const game = state.game === "hazard" ? "paschen" : "hazard";
  return html`<button class="other-game" disabled=${!state.legal.rules}
    onClick=${() => send({ do: "rules", game })}>
    ${t("Change to {game}", { game: gameName(game) })}
  </button>`;
}

export function GuestSheet({ state, onClose }) {
  return html`<${Sheet} title=${t("Seat a guest")} onClose=${onClose}>
    <${SeatGuest} state=${state} onSeated=${onClose} />
  <//>`;
}

const rarerCommands = () => [
  ["hold", t("Hold the table"), t("No throw counts until you resume. Bets stand.")],
  ["resume", t("Resume play"), t("The camera counts throws again.")],
  ["no_throw", t("No throw"), t("The dice are thrown again. Bets stand.")],
  ["pass", t("Pass the dice"), t("The thrower gives them up, and all bets go back.")],
  ["void", t("Call the round off"), t("Every stake goes back.")],
  ["end", t("End the sitting"), t("The public screen shows the winner.")],
];

export function MoreSheet({ state, onClose }) {
  return html`<${Sheet} title=${t("More")} onClose=${onClose}>
    <div class="menu">
      ${rarerCommands().filter(([name]) => state.legal[name]).map(([name, label, meaning]) => html`
        <button onClick=${async () => (await send({ do: name })).ok && onClose()}>
          ${label}<small>${meaning}</small>
        </button>`)}
      <a class="button" href="/croupier/setup">
        ${t("Set-up")}<small>${t("Game, house rules, camera and backups.")}</small>
      </a>
    </div>
    <p class="hint keys">
      ${t("Keys: 5 to 9 main, A same bets, C close, D enter the dice, O odds, Y confirm, N no throw, U undo.")}
    </p>
  <//>`;
}
