// Everything that one player may do now.
import { limitFor, send } from "../lib/commands.js";
import { Sheet } from "../lib/sheet.js";
import { number, t, tn } from "../lib/texts.js";
import { html, props, submitted, useEffect } from "../lib/ui.js";
import { keepsCounters } from "../lib/words.js";
import { Amounts } from "./amounts.js";

const USUAL_BUY_IN = 100;

function Throwers({ state, act }) {
  const { stake, withdraw, pass } = state.legal;
  return html`
    ${stake && html`<h3>${state.game === "paschen" ? t("Put up a bank") : t("Stake")}</h3>
      <${Amounts} limits=${stake} current=${state.stake}
        onPick=${(amount) => act({ do: "stake", amount })} />`}
    ${withdraw && html`<h3>${t("Withdraw from the bank")}</h3>
      <${Amounts} limits=${withdraw} onPick=${(amount) => act({ do: "withdraw", amount })} />`}
    <div class="choices">
      ${stake && state.stake > 0 && html`
        <button onClick=${() => act({ do: "stake", amount: 0 })}>${t("Take the stake back")}</button>`}
      ${pass && html`<button onClick=${() => act({ do: "pass" })}>${t("Pass the dice")}</button>`}
    </div>`;
}

function Others({ state, player, act }) {
  const { cover, banco } = state.legal;
  const offered = state.covers.find((offer) => offer.player === player)?.amount ?? 0;
  const most = Math.min(limitFor(cover?.players, player), state.stake);
  const limits = { max: most, wanted: Math.min(most, cover?.uncovered + offered) || most };
  const canTakeBack = !state.closed && (offered > 0 || state.banco === player);
  return html`
    ${most > 0 && html`<h3>${t("Cover")}</h3>
      <p class="hint">
        ${t("{uncovered} of {stake} still uncovered.", { uncovered: cover.uncovered, stake: state.stake })}
      </p>
      <${Amounts} limits=${limits} current=${offered}
        onPick=${(amount) => act({ do: "cover", player, amount })} />`}
    <div class="choices">
      ${banco?.players.includes(player) && html`
        <button class="primary" onClick=${() => act({ do: "banco", player })}>
          ${t("Banco, for {amount}", { amount: number(banco.amount) })}
        </button>`}
      ${canTakeBack && html`<button onClick=${() => act({ do: "cover", player, amount: 0 })}>
        ${t("Take the offer back")}
      </button>`}
    </div>`;
}

export function Housekeeping({ state, player, act }) {
  const buyIn = submitted(({ amount }) => act({ do: "buy_in", player, amount: Number(amount) }));
  const rename = submitted(({ name }) => act({ do: "rename", player, name }));
  return html`
    ${state.legal.buy_in && keepsCounters(state) && html`<form class="inline" onSubmit=${buyIn}>
      <label class="grow">${t("More counters")}
        <input name="amount" type="number" inputmode="numeric" required min="1"
          max=${props.limits.amount} defaultValue=${USUAL_BUY_IN} />
      </label>
      <button>${t("Buy in")}</button>
    </form>`}
    <form class="inline" onSubmit=${rename}>
      <label class="grow">${t("Name")}
        <input name="name" required maxlength=${props.limits.name} defaultValue=${player} />
      </label>
      <button>${t("Rename")}</button>
    </form>
    ${state.legal.leave && html`
      <button onClick=${() => act({ do: "leave", player })}>${t("Leave the table")}</button>`}`;
}

export function SeatSheet({ state, name, open, onClose }) {
  const seated = state.players.find((player) => player.name === name);
  useEffect(() => void (seated || onClose()), [seated]);
  if (!seated) return null;
  const act = async (command) => (await send(command)).ok && onClose();
  const canBack = Object.values(state.legal.odds ?? {}).some((side) => limitFor(side.players, name));
  return html`<${Sheet} title=${name} onClose=${onClose}>
    ${keepsCounters(state) && html`<p class="hint">
      ${tn("{count} counter in hand", "{count} counters in hand", seated.counters)}
    </p>`}
    <${name === state.thrower ? Throwers : Others} state=${state} player=${name} act=${act} />
    ${canBack && html`<button class="primary" onClick=${() => open("odds", { backer: name })}>
      ${t("Odds bet")}
    </button>`}
    <details>
      <summary>${t("Buy in, rename or leave")}</summary>
      <${Housekeeping} state=${state} player=${name} act=${act} />
    </details>
  <//>`;
}
