// For a museum's staff: how the exhibit is, how it is used, and its wording and logo.
import { Frame } from "../lib/frame.js";
import { notify, post, upload, useJson } from "../lib/http.js";
import { follow } from "../lib/live.js";
import { Tabs, useTab } from "../lib/tabs.js";
import { number, t } from "../lib/texts.js";
import { html, mount, props, submitted, useState } from "../lib/ui.js";
import { Health } from "../setup/devices.js";

const DAYS_SHOWN = 31;

function Visits() {
  const found = useJson("/croupier/staff/days");
  const [folder, setFolder] = useState(null);
  const toStick = async () =>
    setFolder((await post("/croupier/staff/stick", {}, { patienceMs: 300000 })).folder);
  const columns = { visits: t("Visits"), throws: t("Throws"), on_screen: t("On screen"), unsure: t("Unsure") };
  return html`<section class="card">
    <h2>${t("Visits and throws by day")}</h2>
    <div class="choices">
      <button onClick=${toStick}>${t("Export to a USB stick")}</button>
      <a class="button" download href="/croupier/staff/days.csv">${t("Download")}</a>
    </div>
    <p role="status">${folder && t("Written to {folder}. The stick can be pulled out.", { folder })}</p>
    ${found?.days.length === 0 && html`<p>${t("Nobody has played yet.")}</p>`}
    ${found?.days.length > 0 && html`<table>
      <thead><tr><th>${t("Day")}</th>${Object.values(columns).map((name) => html`<th>${name}</th>`)}</tr></thead>
      <tbody>
        ${found.days.slice(0, DAYS_SHOWN).map((day) => html`<tr>
          <td class="day">${day.day}</td>${Object.keys(columns).map((key) => html`<td>${number(day[key])}</td>`)}
        </tr>`)}
      </tbody>
    </table>`}
  </section>`;
}

function Wording({ language, own = {} }) {
  const save = submitted(async (texts) => {
    const { ok } = await post("/croupier/staff/wording", { ...texts, language: language.code });
    if (ok) notify(t("The wording is saved."), "news");
  });
  const labels = {
    title: t("Title"),
    welcome: t("Welcome"),
    heading: t("Heading of your own panel"),
    story: t("Text of your own panel"),
  };
  return html`<form class="card" onSubmit=${save}>
    <h2>${t("Wording")}: ${language.name}</h2>
    <p class="hint">${t("Leave a field empty for the usual words.")}</p>
    ${Object.entries(labels).map(([key, label]) => html`<label>${label}
      <${key === "story" ? "textarea" : "input"} name=${key} lang=${language.code}
        maxlength=${props.longest[key]} defaultValue=${own[key] ?? ""} />
    </label>`)}
    <button class="primary">${t("Save")}</button>
  </form>`;
}

function Branding() {
  const [changes, setChanges] = useState(0);
  const own = useJson("/croupier/staff/branding", { key: changes });
  const setLogo = (body) => post("/croupier/staff/logo", body).then(() => setChanges(changes + 1));
  async function choose({ target }) {
    const [file] = target.files;
    if (file && (await upload(file))) await setLogo({ size: file.size });
    target.value = "";
  }
  return own && html`
    <section class="card">
      <h2>${t("Logo")}</h2>
      ${own.logo && html`<img class="logo-preview" src=${own.logo} alt=${t("Logo")} />`}
      <div class="choices">
        <label class="button file">${t("Choose a picture")}
          <input type="file" accept="image/png,image/jpeg,image/gif,image/webp" onChange=${choose} />
        </label>
        <button onClick=${() => setLogo({ stick: true })}>${t("Take it from a USB stick")}</button>
        ${own.logo && html`<button onClick=${() => setLogo({ remove: true })}>${t("Remove")}</button>`}
      </div>
    </section>
    ${props.languages.map((language) => html`
      <${Wording} language=${language} own=${own.wording[language.code]} />`)}`;
}

const TABS = [
  { name: "health", label: t("Health"), Section: Health },
  { name: "visits", label: t("Visits"), Section: Visits },
  { name: "wording", label: t("Wording and logo"), Section: Branding },
];

function Page() {
  const [current, choose] = useTab(TABS.map(({ name }) => name));
  return html`<${Frame} title=${t("Staff")}>
    <div class="office">
      <${Tabs} tabs=${TABS} current=${current} onPick=${choose} />
      <${TABS.find(({ name }) => name === current).Section} />
    </div>
  <//>`;
}

mount(Page);
follow();
