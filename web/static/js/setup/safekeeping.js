// Backups, and the PIN.
import { signOut } from "../lib/frame.js";
import { notify, post, upload, useJson } from "../lib/http.js";
import { dateAndTime, number, t } from "../lib/texts.js";
import { html, props, submitted, useEffect, useState } from "../lib/ui.js";

const SLOW = { patienceMs: 300000 };
const PIN_CHANGED = "pin-changed";

/** A backup's file name begins with why it was taken. */
const occasion = (name) =>
  ({
    auto: t("Automatic"),
    backup: t("Asked for"),
    replaced: t("Replaced by a restore"),
  })[name.split("-")[0]];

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
    <p class="hint">${t("The table also backs up by itself. A restore keeps what it replaces in this list, so it can be taken back.")}</p>
    <div class="choices">
      <button onClick=${() => change("/croupier/backups", {}, t("The backup is taken."))}>
        ${t("Back up now")}
      </button>
      <label class="button file">${t("Restore from a file")}<input type="file" onChange=${restoreFile} /></label>
    </div>
    ${progress !== null && html`<progress value=${progress} aria-label=${t("Restore from a file")} />`}
    ${found?.backups.length === 0 && html`<p>${t("There is no backup yet.")}</p>`}
    <ul class="rows backups">
      ${found?.backups.map(({ name, bytes, at }) => html`<li key=${name}>
        <span class="grow">
          <b>${dateAndTime(at)}</b> · ${occasion(name)}
          <small><bdi>${name}</bdi> · ${number(bytes / 1000)} kB</small>
        </span>
        <span class="actions">
          <a class="button" download href="/croupier/backups/${encodeURIComponent(name)}">${t("Download")}</a>
          <button onClick=${() => restore({ name })}>${t("Restore")}</button>
        </span>
      </li>`)}
    </ul>
  </section>`;
}

export function Pin() {
  const change = submitted(async ({ old, pin, again }) => {
    if (pin !== again) return notify(t("The two PINs differ. Choose one again."));
    if (!(await post("/croupier/pin", { old, pin })).ok) return;
    // The page needs the CSRF token of its new key, so the news has to outlast a reload.
    sessionStorage.setItem(PIN_CHANGED, "yes");
    location.reload();
  });
  useEffect(() => {
    if (sessionStorage.getItem(PIN_CHANGED)) notify(t("The PIN is changed."), "news");
    sessionStorage.removeItem(PIN_CHANGED);
  }, []);
  const field = (name, label) => html`<label>${label}
    <input name=${name} type="password" inputmode="numeric" required pattern="[0-9]{6,12}"
      autocomplete=${name === "old" ? "current-password" : "new-password"} />
  </label>`;
  if (!props.pin) return null;
  return html`<form class="card" onSubmit=${change}>
    <h2>${t("PIN")}</h2>
    <p class="hint">${t("Changing it signs every other device out.")}</p>
    <div class="fields">${field("old", t("The PIN now"))}</div>
    <div class="fields">
      ${field("pin", t("A new PIN of 6 to 12 digits"))}${field("again", t("The new PIN again"))}
    </div>
    <button class="primary">${t("Change the PIN")}</button>
  </form>
  <section class="card">
    <h2>${t("This device")}</h2>
    <p class="hint">${t("Sign out before you lend it or leave it. Play goes on.")}</p>
    <button onClick=${signOut}>${t("Sign out")}</button>
  </section>`;
}
