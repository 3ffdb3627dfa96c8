// The PIN pad. It suits a touch screen with no keyboard, and takes a keyboard too.
import { Languages, Notice, useReturnToExhibit, useTitle } from "../lib/frame.js";
import { notify, post } from "../lib/http.js";
import { t } from "../lib/texts.js";
import { html, mount, props, submitted, useEffect, useRef, useState } from "../lib/ui.js";

const LONGEST = 12;
const UNATTENDED_MS = 30000;

function PinPad({ label, secret = true, onEnter }) {
  const [digits, setDigits] = useState("");
  const field = useRef();
  useEffect(() => field.current.focus(), [label]);
  const enter = submitted(({ digits: typed }) => {
    setDigits("");
    onEnter(typed);
  });
  const key = (digit) => html`<button type="button"
    onClick=${() => setDigits((old) => (old + digit).slice(0, LONGEST))}>${digit}</button>`;
  return html`<form onSubmit=${enter}>
    <label>${label}
      <input ref=${field} name="digits" type=${secret ? "password" : "text"} inputmode="none" required
        autocomplete="off" maxlength=${LONGEST} value=${digits}
        onInput=${(event) => setDigits(event.target.value)} />
    </label>
    <div class="pin-pad">
      ${[..."123456789"].map(key)}
      <button type="button" aria-label=${t("Delete")} onClick=${() => setDigits(digits.slice(0, -1))}>
        ←
      </button>
      ${key("0")}
      <button class="primary">${t("OK")}</button>
    </div>
  </form>`;
}

const enterIf = ({ ok }) => ok && location.assign(props.next);

function SignIn() {
  return html`
    <${PinPad} label=${t("PIN")} onEnter=${(pin) => post("/login", { pin }).then(enterIf)} />
    <p class="hint">${t("Forgotten? On the Pi, run:")} <code>sudo dicetable reset-pin</code></p>`;
}

function FirstPin() {
  const [{ code, pin }, setGiven] = useState({});
  if (!code) {
    const check = async (typed) =>
      (await post("/login/first", { code: typed })).ok && setGiven({ code: typed });
    return html`
      <p>${t("This table has no PIN yet. To set one, give the code on its bank display or console.")}</p>
      <${PinPad} label=${t("Set-up code")} secret=${false} onEnter=${check} />`;
  }
  const choose = (typed) =>
    /^\d{6,12}$/.test(typed) ? setGiven({ code, pin: typed }) : notify(t("A PIN is 6 to 12 digits."));
  const repeat = (typed) => {
    if (typed === pin) return post("/login/first", { code, pin }).then(enterIf);
    notify(t("The two PINs differ. Choose one again."));
    return setGiven({ code });
  };
  return pin
    ? html`<${PinPad} label=${t("The same PIN again")} onEnter=${repeat} />`
    : html`<${PinPad} label=${t("Choose a PIN of 6 to 12 digits")} onEnter=${choose} />`;
}

function Page() {
  const title = props.mode === "exhibit" ? t("Staff only") : t("The croupier's door");
  useTitle(title);
  useReturnToExhibit(UNATTENDED_MS);
  return html`<main class="card lone">
    <h1>${title}</h1>
    ${props.first ? html`<${FirstPin} />` : html`<${SignIn} />`}
    <p class="foot"><a href="/">${t("Back to the table")}</a> <${Languages} /></p>
    <${Notice} />
  </main>`;
}

mount(Page);
