// The throws that the camera was unsure of, with their photos, for review.
import { Dice } from "../lib/dice.js";
import { useJson } from "../lib/http.js";
import { Thumbnail } from "../lib/picture.js";
import { cause, dateAndTime, t } from "../lib/texts.js";
import { html } from "../lib/ui.js";

/** The list is fetched again whenever `changes` does. */
export function Doubts({ changes }) {
  const found = useJson("/croupier/unsure", { key: changes });
  return found && html`<section class="card doubts">
    <h2>${t("The latest unsure throws")}</h2>
    ${found.throws.length === 0 && html`<p>${t("There have been none.")}</p>`}
    <ol class="rows">
      ${found.throws.map((doubt) => html`<li key=${doubt.seq}>
        <span class="grow">
          <b>${cause(doubt)}</b>
          <small>${dateAndTime(doubt.at)}</small>
          ${doubt.faces.length > 0 && html`<small>${t("Best guess")} <${Dice} faces=${doubt.faces} /></small>`}
        </span>
        <${Thumbnail} seq=${doubt.seq} places=${doubt.places} />
      </li>`)}
    </ol>
  </section>`;
}
