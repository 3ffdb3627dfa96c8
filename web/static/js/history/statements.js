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
  return html`<details>
    <summary>
      ${guest.rank}. <b><bdi>${guest.name}</bdi></b>${" · "}
      ${t("holds {counters}, bought {bought}", {
        counters: number(guest.counters),
        bought: number(guest.bought),
      })}${" · "}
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
  const holders = () => html`
    ${names.map((name) => html`<option value=${name}>${name}</option>`)}
    <option value="">${t("The house")}</option>`;
  return html`<section class="card">
    <h2>${t("Settle an older mistake")}</h2>
    <p class="hint">${t("Throws of this round and the last can be corrected. For anything older, move the counters.")}</p>
    <form class="stack" onSubmit=${transfer}>
      <div class="fields">
        <label>${t("From")}<select name="from">${holders()}</select></label>
        <label>${t("To")}<select name="to">${holders()}</select></label>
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
  ["statements", t("Statements"), t("Each guest's account, for a spreadsheet.")],
  ["throws", t("Throws"), t("Every throw, for a spreadsheet.")],
  ["csv", t("Counters"), t("Every move of a counter, for a spreadsheet.")],
  ["script", t("Script"), t("The commands that stand, to play again with dicetable replay.")],
  ["journal", t("Journal"), t("The whole record, with everything that was undone.")],
];

export function Downloads() {
  return html`<section class="card">
    <h2>${t("Downloads")}</h2>
    <div class="menu">
      ${downloads().map(([kind, label, meaning]) => html`
        <a class="button" download href="/croupier/exports/${kind}">${label}<small>${meaning}</small></a>`)}
      <a class="button" download href="/croupier/dicetable.pot">
        ${t("Texts")}<small>${t("Every text of the table, for translating into another language.")}</small>
      </a>
    </div>
  </section>`;
}
