// Dice, drawn.
import { t } from "./texts.js";
import { classes, html } from "./ui.js";

const [NEAR, MID, FAR] = [28, 50, 72];
const CENTRE = [[MID, MID]];
const DIAGONAL = [[FAR, NEAR], [NEAR, FAR]];
const CORNERS = [...DIAGONAL, [NEAR, NEAR], [FAR, FAR]];
const PIPS = {
  1: CENTRE,
  2: DIAGONAL,
  3: [...DIAGONAL, ...CENTRE],
  4: CORNERS,
  5: [...CORNERS, ...CENTRE],
  6: [...CORNERS, [NEAR, MID], [FAR, MID]],
};

const FACES = [1, 2, 3, 4, 5, 6];

export const total = (faces) => faces.reduce((sum, face) => sum + face, 0);

/** With no face, the outline of a die that is yet to be thrown. */
function Die({ face }) {
  return html`<svg class=${classes("die", !face && "blank")} viewBox="0 0 100 100" aria-hidden="true">
    <rect class="edge" x="3" y="6" width="94" height="91" rx="17" />
    <rect class="top" x="3" y="3" width="94" height="89" rx="17" />
    ${PIPS[face]?.map(([x, y]) => html`<circle cx=${x} cy=${y - 2} r=${face === 1 ? 12 : 9}
      class=${classes(face === 1 && "ace")} />`)}
  </svg>`;
}

/** `count` outlines stand in when there are no faces. */
export function Dice({ faces, count = 2 }) {
  const label = faces?.length ? faces.join(", ") : t("No dice yet");
  const shown = faces?.length ? faces : Array(count).fill(null);
  return html`<span class="dice" role="img" aria-label=${label}>
    ${shown.map((face) => html`<${Die} face=${face} />`)}
  </span>`;
}

/** One row of six faces for each die. */
export function FacePicker({ faces, onPick }) {
  return html`<div class="face-picker">
    ${faces.map((chosen, die) => html`
      <div role="group" aria-label=${t("Die {number}", { number: die + 1 })}>
        ${FACES.map((face) => html`
          <button type="button" aria-label=${face} aria-pressed=${String(face === chosen)}
            onClick=${() => onPick(faces.map((old, index) => (index === die ? face : old)))}>
            <${Die} face=${face} />
          </button>`)}
      </div>`)}
  </div>`;
}
