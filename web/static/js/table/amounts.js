// Counters to tap. Only legal amounts are offered, and any other legal one can be typed.
import { number, t } from "../lib/texts.js";
import { html, submitted } from "../lib/ui.js";

const ROUND_NUMBERS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000, 10000, 50000, 100000];
const MOST_SHOWN = 6;

/** Round multiples of `step`, the amount most likely `wanted`, and the most allowed. */
function amountsFor({ min = 1, max, step = 1, wanted = max }) {
  const most = max - (max % step);
  const legal = (amount) => amount >= Math.max(min, 1) && amount <= most;
  const round = ROUND_NUMBERS.map((times) => times * step).filter((n) => legal(n) && n < wanted);
  const ends = [wanted, most].filter(legal);
  // Small sums are the usual ones, so a deep purse drops the middle of the list and not its start.
  return [...new Set([...round.slice(0, MOST_SHOWN), ...ends])];
}

export function Amounts({ limits, current, note, onPick }) {
  const { min = 1, max, step = 1 } = limits;
  return html`
    <div class="counters">
      ${amountsFor(limits).map((amount) => html`<span>
        <button class="counter" data-digits=${String(amount).length}
          aria-current=${amount === current ? "true" : null} onClick=${() => onPick(amount)}>
          ${number(amount)}
        </button>
        ${note && html`<small>${note(amount)}</small>`}
      </span>`)}
    </div>
    <form class="inline other-amount" onSubmit=${submitted(({ amount }) => onPick(Number(amount)))}>
      <input name="amount" type="number" inputmode="numeric" required aria-label=${t("Other amount")}
        placeholder=${t("Other amount")} min=${Math.max(min, step)} max=${max} step=${step} />
      <button>${t("OK")}</button>
    </form>`;
}
