// An odds bet. The table is on hold while this is open, so that no throw can beat the bet.
import { limitFor, send } from "../lib/commands.js";
import { table } from "../lib/live.js";
import { Sheet } from "../lib/sheet.js";
import { number, t } from "../lib/texts.js";
import { html, useEffect, useRef, useState } from "../lib/ui.js";
import { nameOf } from "../lib/words.js";
import { Amounts } from "./amounts.js";

function Choice({ label, options, chosen, name, layout = "guests", onPick }) {
  return html`<div class=${layout} role="group" aria-label=${label}>
    ${options.map((option) => html`
      <button aria-pressed=${String(option === chosen)} onClick=${() => onPick(option)}>
        <bdi>${name(option)}</bdi>
      </button>`)}
  </div>`;
}

const among = (options, wanted) => (options.includes(wanted) ? wanted : options[0]);

function Terms({ state, backer, onBet }) {
  const [wanted, setWanted] = useState({ on: "chance", player: backer, against: null });
  const pick = (field) => (value) => setWanted({ ...wanted, [field]: value });
  const names = state.players.map(({ name }) => name);

  const sides = Object.keys(state.legal.odds);
  const on = among(sides, wanted.on);
  const limits = state.legal.odds[on];
  const backers = names.filter((name) => limitFor(limits.players, name));
  const player = backers.includes(wanted.player) ? wanted.player : undefined;
  const layable = (name) => (name === null ? limits.house : limitFor(limits.against, name));
  const layers = [null, ...names].filter((name) => name !== player && layable(name));
  const against = among(layers, wanted.against);

  const [winnings, stake] = state.odds[on];
  const sideName = (side) => {
    const values = { total: state[side], odds: state.odds[side].join(":") };
    return side === "chance" ? t("Chance {total}, pays {odds}", values) : t("Main {total}, pays {odds}", values);
  };
  return html`
    <h3>${t("Who bets?")}</h3>
    <${Choice} label=${t("Who bets?")} options=${backers} chosen=${player} name=${nameOf}
      onPick=${pick("player")} />
    <h3>${t("On")}</h3>
    <${Choice} label=${t("On")} options=${sides} chosen=${on} name=${sideName} layout="choices"
      onPick=${pick("on")} />
    ${player !== undefined && against !== undefined && html`
      <details>
        <summary>${t("Against")}: <b><bdi>${nameOf(against)}</bdi></b></summary>
        <${Choice} label=${t("Against")} options=${layers} chosen=${against} name=${nameOf}
          onPick=${pick("against")} />
      </details>
      <h3>${t("Stake")}</h3>
      <${Amounts} limits=${{ step: limits.step, max: Math.min(limits.players[player], layable(against)) }}
        note=${(amount) => t("wins {amount}", { amount: number((amount * winnings) / stake) })}
        onPick=${(amount) => onBet({ do: "odds", player, on, amount, against: against ?? undefined })} />`}`;
}

export function OddsSheet({ state, backer, onClose }) {
  // Only a hold that this sheet made is lifted by it.
  const holding = useRef(null);
  function hold() {
    holding.current = table.get().held ? null : send({ do: "hold" });
    holding.current?.then(({ ok }) => ok || onClose());
  }
  async function lift() {
    const lifting = holding.current;
    holding.current = null;
    if ((await lifting)?.ok && table.get().held) await send({ do: "resume" });
  }
  useEffect(hold, []);

  const close = () => lift().then(onClose);
  // The bet comes last, so that one Undo takes it back.
  const betting = useRef(false);
  async function bet(command) {
    if (betting.current) return;
    betting.current = true;
    await lift();
    if ((await send(command)).ok) return onClose();
    betting.current = false;
    hold();
  }
  return html`<${Sheet} title=${t("Odds bet")} onClose=${close}>
    ${state.held && html`<p class="hint">${t("The table is on hold: no throw counts now.")}</p>`}
    ${state.legal.odds
      ? html`<${Terms} state=${state} backer=${backer} onBet=${bet} />`
      : html`<p>${t("No odds bet can be made now.")}</p>`}
  <//>`;
}
