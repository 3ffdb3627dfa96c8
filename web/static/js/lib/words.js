// The names of games and results.
import { t } from "./texts.js";

export const gameName = (game) =>
  ({ hazard: t("Hazard"), paschen: t("Paschen"), free: t("Plain throws") })[game] ?? game;

export const throwerTitle = (game) =>
  ({ hazard: t("Caster"), paschen: t("Banker") })[game] ?? t("Thrower");

export const nameOf = (player) => player ?? t("The house");

export const resultName = (result) =>
  ({
    main: t("Main"),
    chance: t("Chance"),
    nick: t("Nick"),
    out: t("Out"),
    win: t("Win"),
    loss: t("Loss"),
    maiden_pasch: t("Maiden pasch"),
    undecided: t("Again"),
  })[result] ?? "";

export const oddsBet = (bet) =>
  bet.on === "chance"
    ? t("{player}: {amount} on the chance, to win {winnings} from {against}", bet)
    : t("{player}: {amount} on the main, to win {winnings} from {against}", bet);

/** The class for a throw or an amount. Its sign or its word says the same as its colour. */
export const fortune = (won) => (won === null ? "" : won ? "won" : "lost");

/** Are counters kept? Otherwise there are no stakes to show. */
export const keepsCounters = (state) => state.rules?.stakes === "counters";

export function howToPlay(state) {
  if (state.game === "paschen") {
    return [
      t("The banker throws three dice."),
      t("A total of 11 or more wins; less loses."),
      state.rules.pairs_only
        ? t("Only a throw with two or three alike counts.")
        : t("Win, and the dice stay with the banker."),
    ];
  }
  if (state.game === "free") return [t("Throw all the dice. The table adds them up.")];
  return [
    t("The caster names a main, 5 to 9."),
    t("Throw it at once to win. 2 or 3 loses."),
    t("Most others become the chance: throw that again before the main."),
  ];
}
