// Each guest's account, a transfer to settle an old mistake, and the downloads.
import { send } from "../lib/commands.js";
import { notify, useJson } from "../lib/http.js";
import { number, signed, t } from "../lib/texts.js";
import { html, props, submitted } from "../lib/ui.js";
import { fortune, keepsCounters } from "../lib/words.js";

function lineName(line) {
  if (line.kind === "round") return t("Round {number}", { number: line.round });
  if (line.kind === "carried") return t("Carried forward");
  return line.kind === "transfer" ? t("Transfer: {reason}", line) : t("Bought in");
}

function Statement({ guest }) {
  const sums = { counters: number(guest.counters), bought: number(guest.bought) };
  return html`<details class="statement">
    <summary>
      <span>${guest.rank}.</span>
      <span><b><bdi>${guest.name}</bdi></b><small>${t("holds {counters}, bought {bought}", sums)}</small></span>
      <b class=${fortune(guest.won ? guest.won > 0 : null)}>${signed(guest.won)}</b>
    </summary>
    <table>
      <thead><tr><th>${t("What")}</th><th>${t("Counters")}</th><th>${t("Balance")}</th></tr></thead>
      <tbody>
        ${guest.lines.map((line) => html`<tr>
          <td>${lineName(line)}</td><td>${signed(line.amount)}</td><td>${number(line.balance)}</td>
        </tr>`)}
      </tbody>
    </table>
  </details>`;
}

function Transfer({ names }) {
  const transfer = submitted(async ({ from, to, amount, reason }, form) => {
    const command = { do: "transfer", from: from || null, to: to || null, amount: Number(amount), reason };
    if (!(await send(command)).ok) return;
    form.reset();
    notify(t("The counters are moved."), "news");
  });
  const guests = () => names.map((name) => html`<option value=${name}>${name}</option>`);
  const house = () => html`<option value="">${t("The house")}</option>`;
  return html`<section class="card">
    <h2>${t("Settle an older mistake")}</h2>
    <p class="hint">${t("Throws of this round and the last can be corrected. For anything older, move the counters.")}</p>
    <form class="stack" onSubmit=${transfer}>
      <div class="fields">
        <label>${t("From")}<select name="from">${house()}${guests()}</select></label>
        <label>${t("To")}<select name="to">${guests()}${house()}</select></label>
        <label>${t("Counters")}
          <input name="amount" type="number" inputmode="numeric" required min="1" max=${props.limits.amount} />
        </label>
        <label>${t("Reason")}<input name="reason" required maxlength=${props.limits.reason} /></label>
      </div>
      <button class="primary">${t("Move the counters")}</button>
    </form>
  </section>`;
}

export function Statements({ state }) {
  const found = useJson("/croupier/statements", { key: state.seq });
  if (!found) return null;
  return html`
    <section class="card">
      <h2>${t("Statements")}</h2>
      ${found.statements.length === 0 && html`<p>${t("Nobody has sat down yet.")}</p>`}
      <div>${found.statements.map((guest) => html`<${Statement} key=${guest.name} guest=${guest} />`)}</div>
    </section>
    ${state.legal.transfer && keepsCounters(state) && html`
      <${Transfer} names=${found.statements.map(({ name }) => name)} />`}`;
}

const downloads = () => [
  ["statements", "CSV", t("Statements"), t("Each guest's account, for a spreadsheet.")],
  ["throws", "CSV", t("Throws"), t("Every throw, for a spreadsheet.")],
  ["csv", "CSV", t("Counters"), t("Every move of a counter, for a spreadsheet.")],
  ["script", "JSONL", t("Script"), t("The commands that stand, to play again with dicetable replay.")],
  ["journal", "JSONL", t("Journal"), t("The whole record, with everything that was undone.")],
];

function Download({ url, format, label, meaning }) {
  return html`<a class="button" download href=${url}>
    ${label} <span class="format">${format}</span><small>${meaning}</small>
  </a>`;
}

export function Downloads() {
  return html`<section class="card">
    <h2>${t("Downloads")}</h2>
    <div class="menu downloads">
      ${downloads().map(([kind, format, label, meaning]) => html`
        <${Download} url="/croupier/exports/${kind}" format=${format} label=${label} meaning=${meaning} />`)}
      <${Download} url="/croupier/dicetable.pot" format="POT" label=${t("Texts")}
        meaning=${t("Every text of the table, for translating into another language.")} />
    </div>
  </section>`;
}
