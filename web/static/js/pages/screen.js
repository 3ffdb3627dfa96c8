// The public screen: for a wall three metres off, or a guest's phone. It has no controls.
import { Languages, useTitle, Warnings } from "../lib/frame.js";
import { follow, table } from "../lib/live.js";
import { Figures, LastThrow, Outcomes, RecentThrows, WinChance } from "../lib/outlook.js";
import { number, say, signed, t, tn } from "../lib/texts.js";
import { classes, html, mount, props } from "../lib/ui.js";
import { fortune, gameName, howToPlay, keepsCounters, throwerTitle } from "../lib/words.js";

const MOST_RANKS = 12;
const LETTERS_AT_FULL_SIZE = 8;

function Standings({ state }) {
  const counters = keepsCounters(state);
  const shown = state.standings.slice(0, MOST_RANKS);
  return html`<section class=${classes("card standings", shown.length > 6 && "crowded", shown.length < 5 && "few")}>
    <h2>${t("Standings")}</h2>
    ${shown.length === 0 && html`<p>${t("Nobody has sat down yet.")}</p>`}
    <ol style=${{ "--rows": shown.length }}>
      ${shown.map((guest) => html`<li class=${classes(guest.name === state.thrower && "throwing")}>
        <span class="rank">${guest.rank}</span>
        <bdi>${guest.name}</bdi>
        ${counters && html`<span>${number(guest.counters)}</span>
          <b class=${fortune(guest.won ? guest.won > 0 : null)}>${signed(guest.won)}</b>`}
        ${!counters && html`<b class="wins">${tn("{count} win", "{count} wins", guest.wins)}</b>`}
      </li>`)}
    </ol>
  </section>`;
}

function Winner({ state }) {
  const best = state.standings[0];
  const names = state.winners.join(", ");
  // However long the names, they cover about as much of the baize.
  const shrink = Math.sqrt(names.length / LETTERS_AT_FULL_SIZE);
  return html`<div class="winner">
    <p class="legend">${tn("The winner", "The winners", state.winners.length)}</p>
    <p class="names" style=${{ "--shrink": shrink }}>${names}</p>
    <p>
      ${keepsCounters(state)
        ? tn("{count} counter won", "{count} counters won", best.won)
        : tn("{count} win", "{count} wins", best.wins)}
    </p>
  </div>`;
}

const phaseName = (state) =>
  ({
    betting: state.rules?.stakes === "none" ? t("Next round") : t("Bets are open"),
    throwing: t("Waiting for the throw"),
    unsure: t("The croupier is checking the dice"),
    held: t("On hold"),
  })[state.phase];

function Round({ state }) {
  return html`
    <p class="legend turn">
      ${state.thrower && html`<span>${throwerTitle(state.game)}: <bdi>${state.thrower}</bdi></span>`}
      ${phaseName(state) && html`<span class="phase" data-phase=${state.phase}>${phaseName(state)}</span>`}
    </p>
    <${LastThrow} state=${state} />
    <${Figures} state=${state} />
    <p class="cry" aria-live="polite">${say(state.call)}</p>
    <${Outcomes} state=${state} />
    <${WinChance} state=${state} />`;
}

function Page() {
  const state = table.use();
  const title = gameName(state.game) ?? t("Hazard and Paschen");
  useTitle(title);
  return html`
    <${Warnings} />
    <main class="hall">
      <section class="baize stage">
        <h1 class="ornate">${title}</h1>
        <${state.ended && state.winners.length ? Winner : Round} state=${state} />
      </section>
      <${Standings} state=${state} />
      <section class="card how">
        <h2>${t("How to play")}</h2>
        <ol>${howToPlay(state).map((line) => html`<li>${line}</li>`)}</ol>
        <figure>
          <img src="/qr.svg" alt=${t("QR code of this page")} />
          <figcaption>${props.address.replace(/^https?:\/\/|\/$/g, "")}</figcaption>
        </figure>
      </section>
      <${RecentThrows} state=${state} />
    </main>
    <footer class="foot">
      <${Languages} />
      ${props.unlocked && html`<a class="way-in" href="/croupier">${t("Run this table")}</a>`}
    </footer>`;
}

mount(Page);
follow();
