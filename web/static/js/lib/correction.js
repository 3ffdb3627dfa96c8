// Gives a throw other faces, after showing who gains and who loses by it.
import { send } from "./commands.js";
import { FacePicker } from "./dice.js";
import { post } from "./http.js";
import { table } from "./live.js";
import { Photo } from "./picture.js";
import { Sheet } from "./sheet.js";
import { say, signed, t } from "./texts.js";
import { html, useEffect, useState } from "./ui.js";
import { fortune, nameOf } from "./words.js";

export function Payments({ payments, caption }) {
  return html`<ul class="payments">
    ${caption && html`<li class="caption">${caption}</li>`}
    ${payments.map(({ player, amount }) => html`
      <li><bdi>${nameOf(player)}</bdi> <b class=${fortune(amount > 0)}>${signed(amount)}</b></li>`)}
  </ul>`;
}

function Consequences({ preview }) {
  return html`
    ${preview.gains.length
      ? html`<h3>${t("Who gains and who loses")}</h3><${Payments} payments=${preview.gains} />`
      : html`<p>${t("Nobody gains or loses by this.")}</p>`}
    ${preview.taken_back.length > 0 && html`
      <h3>${t("Taken back")}</h3>
      <ul>${preview.taken_back.map((step) => html`<li>${say(step)}</li>`)}</ul>`}`;
}

export function CorrectionSheet({ thrown, offered = thrown.faces, onClose }) {
  const { seq } = table.use();
  const [faces, setFaces] = useState(offered);
  const [preview, setPreview] = useState(null);
  const command = { do: "correct", throw: thrown.seq, faces };
  const changed = String([...faces].sort()) !== String(thrown.faces);

  useEffect(() => {
    let wanted = true;
    setPreview(null);
    if (changed) {
      post("/croupier/preview", command).then((reply) => wanted && reply.ok && setPreview(reply));
    }
    return () => (wanted = false);
  }, [faces, seq]);

  // With the preview's seq, what is done is what was shown.
  const apply = async () => (await send({ ...command, seq: preview.seq })).ok && onClose();
  return html`<${Sheet} title=${t("Correct the throw")} onClose=${onClose}>
    ${(thrown.photo || thrown.origin === "camera") && html`<${Photo} seq=${thrown.seq} />`}
    <${FacePicker} faces=${faces} onPick=${setFaces} />
    <div class="consequences" aria-live="polite">
      ${preview && html`<${Consequences} preview=${preview} />`}
      ${!changed && html`<p class="hint">${t("Tap the face that the die really shows.")}</p>`}
    </div>
    <button class="primary" disabled=${!preview} onClick=${apply}>
      ${t("Correct to {faces}", { faces: faces.join("-") })}
    </button>
  <//>`;
}
