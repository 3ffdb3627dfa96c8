// A throw entered by hand.
import { send } from "../lib/commands.js";
import { FacePicker, total } from "../lib/dice.js";
import { notify } from "../lib/http.js";
import { Photo } from "../lib/picture.js";
import { Sheet } from "../lib/sheet.js";
import { say, t } from "../lib/texts.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../lib/ui.js";

export function EntrySheet({ state, onClose }) {
  const guess = state.unsure?.faces.length === state.dice ? state.unsure.faces : null;
  const [faces, setFaces] = useState(guess ?? Array(state.dice).fill(null));
  const complete = faces.every(Boolean);

  // If the camera reads these dice meanwhile, entering them would count them twice.
  const lastThrow = state.recent[0]?.seq;
  const atOpening = useRef(lastThrow);
  const sending = useRef(false);
  const overtaken = lastThrow !== atOpening.current;
  useEffect(() => {
    if (!overtaken || sending.current) return;
    notify(t("A throw was counted meanwhile, so yours was not entered."), "news");
    onClose();
  }, [overtaken]);

  async function enter() {
    if (overtaken) return onClose();
    sending.current = true;
    const { ok } = await send({ do: "throw", faces });
    sending.current = ok;
    if (ok) onClose();
  }

  useLayoutEffect(() => {
    const type = (key) => {
      if (key.key === "Enter" && complete && key.target.tagName === "DIALOG") enter();
      if (!/^[1-6]$/.test(key.key)) return;
      const start = complete ? faces.map(() => null) : faces;
      setFaces(start.map((face, die) => (die === start.indexOf(null) ? Number(key.key) : face)));
    };
    document.addEventListener("keydown", type);
    return () => document.removeEventListener("keydown", type);
  });

  return html`<${Sheet} title=${t("Enter the dice")} onClose=${onClose}>
    ${state.unsure && html`<${Photo} seq=${state.unsure.seq} />`}
    <${FacePicker} faces=${faces} onPick=${setFaces} />
    ${!state.legal.throw && html`<p class="hint">${say(state.prompt)}</p>`}
    <button class="primary" disabled=${!complete || !state.legal.throw} onClick=${enter}>
      ${complete
        ? t("Enter {faces}, making {total}", { faces: faces.join("-"), total: total(faces) })
        : t("Tap a face for each die")}
    </button>
  <//>`;
}
