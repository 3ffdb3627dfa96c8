// Who sits at the table.
import { send } from "../lib/commands.js";
import { SeatGuest } from "../lib/guests.js";
import { Sheet } from "../lib/sheet.js";
import { number, t, tn } from "../lib/texts.js";
import { html, props, submitted, useState } from "../lib/ui.js";
import { keepsCounters } from "../lib/words.js";
import { Housekeeping } from "../table/seat.js";

function House({ state }) {
  const buyIn = submitted(({ amount }) => send({ do: "buy_in", player: null, amount: Number(amount) }));
  return html`<section class="card">
    <h2>${t("The house")}: ${number(state.house)}</h2>
    <form class="inline" onSubmit=${buyIn}>
      <label class="grow">${t("More counters")}
        <input name="amount" type="number" inputmode="numeric" required min="1" max=${props.limits.amount} />
      </label>
      <button>${t("Buy in")}</button>
    </form>
  </section>`;
}

export function Players({ state }) {
  const [changing, setChanging] = useState(null);
  const close = () => setChanging(null);
  if (!state.game || state.ended) return html`<p class="card">${t("First open the table, under Game.")}</p>`;
  return html`
    <section class="card">
      <h2>${t("Players")}</h2>
      <p class="hint">${t("Seat them clockwise. The first holds the dice first.")}</p>
      <ol class="rows">
        ${state.players.map(({ name, counters }) => html`<li key=${name}>
          <span class="grow"><b><bdi>${name}</bdi></b>
            ${keepsCounters(state) && html`<small>
              ${tn("{count} counter in hand", "{count} counters in hand", counters)}
            </small>`}
          </span>
          <button aria-label=${t("Change {name}", { name })} onClick=${() => setChanging(name)}>
            ${t("Change")}
          </button>
        </li>`)}
      </ol>
      ${state.legal.seat ? html`<${SeatGuest} state=${state} />` : html`<p>${t("Every seat is taken.")}</p>`}
    </section>
    ${keepsCounters(state) && state.legal.buy_in && html`<${House} state=${state} />`}
    ${changing !== null && html`<${Sheet} title=${changing} onClose=${close}>
      <${Housekeeping} state=${state} player=${changing}
        act=${async (command) => (await send(command)).ok && close()} />
    <//>`}`;
}
