// The camera's second thoughts about a throw that it has counted.
import { CorrectionSheet } from "./correction.js";
import { Dice } from "./dice.js";
import { say, t } from "./texts.js";
import { html, useState } from "./ui.js";

/** Give it the throw's seq as its key, so that each query is put afresh. */
export function Query({ state, mayAnswer }) {
  const [answer, setAnswer] = useState(null);
  const { faces, why } = state.queried;
  if (answer === "stands") return null;
  return html`<div class="query" role="alert">
    <${Dice} faces=${faces} />
    <p><b>${say(why)}</b></p>
    ${mayAnswer && html`<div class="choices">
      <button onClick=${() => setAnswer("correct")}>${t("Correct it")}</button>
      <button onClick=${() => setAnswer("stands")}>${t("It stands")}</button>
    </div>`}
  </div>
  ${answer === "correct" && html`
    <${CorrectionSheet} thrown=${state.recent[0]} offered=${faces} onClose=${() => setAnswer(null)} />`}`;
}
