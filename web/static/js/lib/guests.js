// Seating a guest, new or returning.
import { send } from "./commands.js";
import { number, t } from "./texts.js";
import { html, props, submitted } from "./ui.js";
import { keepsCounters } from "./words.js";

const USUAL_COUNTERS = 100;

export function SeatGuest({ state, onSeated = () => {} }) {
  async function seat(player, counters) {
    const { ok } = await send({ do: "seat", player, counters });
    if (ok) onSeated();
    return ok;
  }
  const seatNew = submitted(async ({ player, counters }, form) => {
    if (await seat(player, counters && Number(counters))) form.elements.player.value = "";
  });
  return html`
    ${state.away.length > 0 && html`
      <h3>${t("Returning guests")}</h3>
      <div class="choices">
        ${state.away.map(({ name, counters }) => html`<button onClick=${() => seat(name)}>
          <bdi>${name}</bdi> ${keepsCounters(state) && html`<small>${number(counters)}</small>`}
        </button>`)}
      </div>
      <h3>${t("A new guest")}</h3>`}
    <form class="inline" onSubmit=${seatNew}>
      <label class="grow">${t("Name")}
        <input name="player" required maxlength=${props.limits.name} autocomplete="off" />
      </label>
      ${keepsCounters(state) && html`<label>${t("Counters")}
        <input name="counters" type="number" inputmode="numeric" required min="0"
          max=${props.limits.amount} defaultValue=${USUAL_COUNTERS} />
      </label>`}
      <button class="primary">${t("Seat")}</button>
    </form>`;
}
