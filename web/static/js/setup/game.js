// Choosing the game and its house rules.
import { send } from "../lib/commands.js";
import { notify } from "../lib/http.js";
import { t } from "../lib/texts.js";
import { html, props, submitted, useState } from "../lib/ui.js";
import { gameName } from "../lib/words.js";
import { applies, presets, ruleWords } from "./rules.js";

const USUAL_HOUSE = 1000;

const gameOffers = () => ({
  hazard: t("Two dice. The caster names a main, and throws for it."),
  paschen: t("Three dice. The banker must pass ten."),
});

/** Every rule of a game: as `wanted` has it, or else its default. */
const rulesOf = (game, wanted) =>
  Object.fromEntries(
    Object.entries(props.games[game]).map(([name, option]) => [
      name,
      name in wanted && applies(name, wanted) ? wanted[name] : option.default,
    ]),
  );

function Rule({ name, option, value, onChange }) {
  const words = ruleWords()[name] ?? { label: name };
  if (option.choices?.length) {
    return html`<label>${words.label}
      <select name=${name} onChange=${(event) => onChange(option.choices[event.target.selectedIndex])}>
        ${option.choices.map((choice) => html`<option selected=${choice === value}>
          ${words.choices?.[choice] ?? words.other?.(choice) ?? String(choice)}
        </option>`)}
      </select>
    </label>`;
  }
  return html`<label>${words.label}
    <input name=${name} type="number" inputmode="numeric" min=${option.low} max=${option.high}
      required=${option.default !== null} placeholder=${words.empty} value=${value ?? ""}
      onInput=${({ target }) => onChange(target.value === "" ? null : Number(target.value))} />
  </label>`;
}

function Offer({ chosen, label, meaning, onPick }) {
  return html`<button type="button" aria-pressed=${String(chosen)} onClick=${onPick}>
    ${label}<small>${meaning}</small>
  </button>`;
}

export function Game({ state, onDone }) {
  const sitting = state.game !== null && !state.ended;
  const [game, setGame] = useState(state.game in gameOffers() ? state.game : "hazard");
  const [wanted, setWanted] = useState(state.game === game ? state.rules : {});
  const rules = rulesOf(game, wanted);

  const save = submitted(async ({ house = USUAL_HOUSE }) => {
    const command = sitting ? { do: "rules" } : { do: "open", house: Number(house) };
    if (!(await send({ ...command, game, rules })).ok) return;
    if (sitting) notify(t("The rules are changed."), "news");
    else onDone();
  });
  return html`<form class="card" onSubmit=${save}>
    <h2>${t("The game")}</h2>
    <div class="offers">
      ${Object.entries(gameOffers()).map(([name, meaning]) => html`
        <${Offer} chosen=${name === game} label=${gameName(name)} meaning=${meaning}
          onPick=${() => setGame(name)} />`)}
    </div>
    <h2>${t("House rules")}</h2>
    <div class="offers">
      ${presets().map((preset) => html`<${Offer} ...${preset} onPick=${() => setWanted(preset.rules)}
        chosen=${JSON.stringify(rulesOf(game, preset.rules)) === JSON.stringify(rules)} />`)}
    </div>
    <div class="fields">
      ${Object.entries(props.games[game]).filter(([name]) => applies(name, rules)).map(([name, option]) => html`
        <${Rule} key=${name} name=${name} option=${option} value=${rules[name]}
          onChange=${(value) => setWanted({ ...rules, [name]: value })} />`)}
      ${!sitting && rules.stakes === "counters" && html`<label>${t("The house's counters")}
        <input name="house" type="number" inputmode="numeric" required min="0"
          max=${props.limits.amount} defaultValue=${USUAL_HOUSE} />
      </label>`}
    </div>
    ${sitting && !state.legal.rules && html`<p class="hint">
      ${t("Rules change between rounds, with no bets on the table.")}
    </p>`}
    <button class="primary" disabled=${sitting && !state.legal.rules}>
      ${sitting ? t("Change the rules") : t("Open the table")}
    </button>
  </form>`;
}
