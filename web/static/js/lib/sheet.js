// A sheet of paper laid over the page, for one small decision.
import { Notice } from "./frame.js";
import { t } from "./texts.js";
import { classes, html, useLayoutEffect, useRef } from "./ui.js";

export function Sheet({ title, wide, onClose, children }) {
  const dialog = useRef();
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown.showModal();
    // Focus on the sheet itself, or a tablet would raise its keyboard over the buttons.
    shown.focus();
    return () => shown.close();
  }, []);
  const cancel = (event) => {
    event.preventDefault();
    onClose();
  };
  // The second half of a double tap may land beside the sheet that the first half opened.
  const beside = (tap) => tap.target === dialog.current && tap.detail < 2 && onClose();
  return html`<dialog ref=${dialog} class=${classes("sheet", wide && "wide")} tabindex="-1"
    aria-labelledby="sheet-title" oncancel=${cancel} onClick=${beside}>
    <div class="card">
      <div class="sheet-head">
        <h2 id="sheet-title">${title}</h2>
        <button type="button" class="plain" aria-label=${t("Close this sheet")} onClick=${onClose}>✕</button>
      </div>
      ${children}
    </div>
    <${Notice} />
  </dialog>`;
}
