// What surrounds every page: its heading, its links, and news of the connection and of faults.
import { notice, post } from "./http.js";
import { link, table } from "./live.js";
import { say, t } from "./texts.js";
import { html, props, useEffect } from "./ui.js";

const UNATTENDED_MS = 120000;

export function Languages() {
  return html`<span class="languages">
    ${props.languages.filter(({ code }) => code !== document.documentElement.lang).map(
      ({ code, name }) => html`<a href="?lang=${code}" lang=${code} hreflang=${code}>${name}</a>`,
    )}
  </span>`;
}

export function Notice() {
  const shown = notice.use();
  return html`<div class="notice-place" role="alert">
    ${shown && html`<p class="notice ${shown.kind}">${shown.text}</p>`}
  </div>`;
}

/** A lost connection, and whatever needs somebody's hand. */
export function Warnings({ faults = [] }) {
  const status = link.use();
  return html`<div class="warnings" role="status" data-link=${status}>
    ${status === "lost" && html`<p>${t("The connection to the table is lost. Trying again…")}</p>`}
    ${faults.map((fault) => html`<p>${say(fault)}</p>`)}
  </div>`;
}

export async function signOut() {
  if ((await post("/logout")).ok) location.assign("/");
}

export function useTitle(title) {
  useEffect(() => void (document.title = `${title} · Dicetable`), [title]);
}

/** At an exhibit, a page that staff walk away from gives the screen back to the visitors. */
export function useReturnToExhibit(afterMs = UNATTENDED_MS) {
  useEffect(() => {
    if (props.mode !== "exhibit") return;
    let timer;
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(() => location.assign("/"), afterMs);
    };
    for (const activity of ["pointerdown", "keydown"]) document.addEventListener(activity, wait);
    wait();
  }, []);
}

/** The pages behind the PIN. */
export function Frame({ title, children }) {
  const state = table.use();
  useTitle(title);
  useReturnToExhibit();
  return html`
    <header class="masthead">
      <span class="brand">Dicetable</span>
      <nav>
        ${props.links.map(({ url, label }) => html`
          <a href=${url} aria-current=${url === location.pathname ? "page" : null}>${label}</a>`)}
      </nav>
      <${Languages} />
    </header>
    <${Warnings} faults=${state.faults} />
    <main><h1 class="unseen">${title}</h1>${children}</main>
    <${Notice} />`;
}
