// The table from above: seats round the edge, and the round in the middle.
import { Dice } from "../lib/dice.js";
import { Figures, Outcomes } from "../lib/outlook.js";
import { number, t } from "../lib/texts.js";
import { classes, html } from "../lib/ui.js";
import { gameName, keepsCounters, throwerTitle } from "../lib/words.js";

/** Deals the seats clockwise to the four sides. */
function sides(players) {
  if (players.length === 2) return { left: players.slice(0, 1), right: players.slice(1) };
  const flank = players.length >= 10 ? 2 : players.length >= 6 ? 1 : 0;
  const top = Math.ceil((players.length - 2 * flank) / 2);
  const left = players.length - flank;
  return {
    top: players.slice(0, top),
    right: players.slice(top, top + flank),
    bottom: players.slice(top + flank, left),
    left: players.slice(left),
  };
}

function betsOf(state, name) {
  const bets = [];
  const cover = state.covers.find(({ player }) => player === name);
  if (name === state.thrower && state.stake) {
    bets.push(t("Stakes {amount}", { amount: number(state.stake) }));
  }
  if (name === state.banco) bets.push(t("Banco"));
  else if (cover) bets.push(t("Covers {amount}", { amount: number(cover.amount) }));
  const inOdds = state.odds_bets.reduce(
    (sum, bet) => sum + (bet.player === name ? bet.amount : bet.against === name ? bet.winnings : 0),
    0,
  );
  if (inOdds) bets.push(t("Odds {amount}", { amount: number(inOdds) }));
  return bets;
}

function Seat({ state, player, open }) {
  const { name, counters } = player;
  const throws = name === state.thrower;
  const first = name === state.forehand && keepsCounters(state);
  return html`<button class=${classes("seat", throws && "thrower", first && "forehand")}
    data-seat=${name} onClick=${() => open("seat", { name })}>
    ${throws && html`<span class="role">${throwerTitle(state.game)}</span>`}
    ${first && html`<span class="role">${t("Forehand")}</span>`}
    <bdi class="name">${name}</bdi>
    ${keepsCounters(state) && html`<span class="purse">${number(counters)}</span>`}
    <span class="bets">${betsOf(state, name).map((bet) => html`<span>${bet}</span>`)}</span>
  </button>`;
}

function LastDice({ state, open }) {
  const thrown = state.recent[0];
  const dice = html`<${Dice} faces=${state.last_throw} count=${state.dice ?? 2} />`;
  if (!state.legal.correct?.throws.includes(thrown?.seq)) {
    return html`<div class="last-throw">${dice}</div>`;
  }
  return html`<button class="last-throw plain" key=${thrown.seq}
    onClick=${() => open("correction", { thrown })}>
    ${dice}<small>${t("Wrong? Tap to correct")}</small>
  </button>`;
}

export function Baize({ state, open }) {
  const houseCover = state.covers.find(({ player }) => player === null);
  return html`<section class="baize seats-${state.players.length}" aria-label=${t("The table")}>
    <div class="middle">
      ${state.game && html`<p class="legend">
        ${gameName(state.game)} · ${t("Round {number}", { number: state.round })}
      </p>`}
      <${LastDice} state=${state} open=${open} />
      <${Figures} state=${state} />
      <${Outcomes} state=${state} />
      ${houseCover && html`<p>
        ${t("The house covers {amount}", { amount: number(houseCover.amount) })}
      </p>`}
    </div>
    ${Object.entries(sides(state.players)).map(([side, players]) => html`<div class="side ${side}">
      ${players.map((player) => html`
        <${Seat} key=${player.name} state=${state} player=${player} open=${open} />`)}
    </div>`)}
  </section>`;
}
