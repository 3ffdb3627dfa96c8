// The house rules in plain words, and the three presets.
import { t } from "../lib/texts.js";

export const presets = () => [
  {
    label: t("By the book"),
    meaning: t("Guests cover each other's stakes, with no limits. The table keeps the counters."),
    rules: {},
  },
  {
    label: t("A party with a queue"),
    meaning: t("The house covers, stakes stop at 20, and the dice pass after three rounds."),
    rules: { setter: "house", max_stake: 20, rounds_per_turn: 3 },
  },
  {
    label: t("Real chips"),
    meaning: t("Guests handle the chips. The table keeps the turns and calls results and odds."),
    rules: { stakes: "chips" },
  },
];

/** Some rules mean something only with counters, and one only without. */
export function applies(name, { stakes = "counters" }) {
  if (name === "auto_close") return stakes !== "counters";
  return stakes === "counters" || !["setter", "max_stake"].includes(name);
}

/** A rule that is not described here is shown by its name. */
export const ruleWords = () => ({
  stakes: {
    label: t("What is played for?"),
    choices: {
      counters: t("Counters, kept by the table"),
      chips: t("Real chips, handled by the guests"),
      none: t("Nothing: no word of betting"),
    },
  },
  setter: {
    label: t("Who covers the stake?"),
    choices: { players: t("The other players"), house: t("The players, then the house") },
  },
  max_stake: { label: t("The largest stake"), empty: t("No limit") },
  rounds_per_turn: { label: t("Rounds before the dice must pass"), empty: t("No limit") },
  auto_close: {
    label: t("Who starts each round?"),
    choices: { false: t("The croupier"), true: t("The next throw") },
  },
  main: {
    label: t("How is the main found?"),
    choices: { called: t("The caster calls it"), thrown: t("The caster throws for it") },
    other: (main) => t("It is always {main}", { main }),
  },
  losses_to_pass: { label: t("Losses in a row that pass the dice") },
  pairs_only: {
    label: t("Which throws count?"),
    choices: { false: t("Every throw"), true: t("Only those with two or three alike") },
  },
  dice: { label: t("Number of dice") },
});
