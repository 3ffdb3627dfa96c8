// Backups, and the PIN.
import { signOut } from "../lib/frame.js";
import { notify, post, upload, useJson } from "../lib/http.js";
import { dateAndTime, number, t } from "../lib/texts.js";
import { html, props, submitted, useState } from "../lib/ui.js";

const SLOW = { patienceMs: 300000 };

export function Backups({ state }) {
  const [taken, setTaken] = useState(0);
  const [progress, setProgress] = useState(null);
  const found = useJson("/croupier/backups", { key: `${taken} ${state.seq}` });

  async function change(url, body, news) {
    if ((await post(url, body, SLOW)).ok) notify(news, "news");
    setTaken(taken + 1);
  }
  const restore = (which) =>
    change("/croupier/restore", which, t("Restored. The books that it replaced are kept as a backup."));
  async function restoreFile({ target }) {
    const [file] = target.files;
    if (file && (await upload(file, setProgress))) await restore({ size: file.size });
    setProgress(null);
    target.value = "";
  }
  return html`<section class="card">
    <h2>${t("Backups")}</h2>
    <p class="hint">${t("The table takes some unasked. A restore checks the backup first, and keeps what it replaces.")}</p>
    <div class="choices">
      <button onClick=${() => change("/croupier/backups", {}, t("The backup is taken."))}>
        ${t("Back up now")}
      </button>
      <label class="button file">${t("Restore from a file")}<input type="file" onChange=${restoreFile} /></label>
    </div>
    ${progress !== null && html`<progress value=${progress} aria-label=${t("Restore from a file")} />`}
    <ul class="rows">
      ${found?.backups.map(({ name, bytes, at }) => html`<li key=${name}>
        <span class="grow">${dateAndTime(at)}<small><bdi>${name}</bdi> · ${number(bytes / 1000)} kB</small></span>
        <a class="button" download href="/croupier/backups/${encodeURIComponent(name)}">${t("Download")}</a>
        <button onClick=${() => restore({ name })}>${t("Restore")}</button>
      </li>`)}
    </ul>
  </section>`;
}

export function Pin() {
  const change = submitted(async (pins) => (await post("/croupier/pin", pins)).ok && location.reload());
  const field = (name, label) => html`<label>${label}
    <input name=${name} type="password" inputmode="numeric" required pattern="[0-9]{6,12}"
      autocomplete=${name === "old" ? "current-password" : "new-password"} />
  </label>`;
  if (!props.pin) return null;
  return html`<form class="card" onSubmit=${change}>
    <h2>${t("PIN")}</h2>
    <p class="hint">${t("Changing it signs every other device out.")}</p>
    <div class="fields">
      ${field("old", t("The PIN now"))}${field("pin", t("Choose a PIN of 6 to 12 digits"))}
    </div>
    <div class="choices">
      <button>${t("Change the PIN")}</button>
      <button type="button" onClick=${signOut}>${t("Sign out")}</button>
    </div>
  </form>`;
}
