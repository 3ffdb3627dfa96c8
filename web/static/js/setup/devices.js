// The camera's calibration, the volume, and the health of the parts.
import { post, useJson } from "../lib/http.js";
import { LivePicture } from "../lib/picture.js";
import { t } from "../lib/texts.js";
import { classes, html, props, useState } from "../lib/ui.js";

function Calibration() {
  const [taps, setTaps] = useState(0);
  const status = useJson("/croupier/calibration", { everyMs: 400, key: taps });
  if (!status) return null;
  const act = (action) => post("/croupier/calibration", { action }).then(() => setTaps(taps + 1));
  const running = status.stage === "running";
  const heading = {
    idle: t("Calibration"),
    running: t("Calibrating: {step} of {steps}", status),
    passed: t("Calibration passed"),
    failed: t("Calibration failed"),
  }[status.stage];
  return html`
    <div class=${classes("stack", running && "calibrating")} aria-live="polite">
      <h3>${heading}</h3>
      <p>${status.instruction}</p>
      ${status.advice.length > 0 && html`<ul>${status.advice.map((line) => html`<li>${line}</li>`)}</ul>`}
    </div>
    <div class="choices">
      ${!running && html`<button onClick=${() => act("start")}>${t("Calibrate")}</button>`}
      ${running && status.needs_tap && html`
        <button class="primary" onClick=${() => act("advance")}>${t("Done")}</button>`}
      ${running && props.fitted.throw && !status.needs_tap && html`
        <button class="primary" onClick=${() => post("/croupier/throw")}>${t("Throw")}</button>`}
      ${running && html`<button onClick=${() => act("cancel")}>${t("Cancel")}</button>`}
    </div>`;
}

export function Camera() {
  return html`<section class="card">
    <h2>${t("Camera")}</h2>
    ${props.fitted.calibration && html`<${Calibration} />`}
    ${props.fitted.picture
      ? html`<${LivePicture} />`
      : html`<p>${t("This table has no camera, so throws are entered by hand.")}</p>`}
  </section>`;
}

export function Sound() {
  const stored = useJson("/croupier/volume");
  const [moved, setMoved] = useState(null);
  if (!stored) return null;
  const percent = moved ?? stored.percent;
  return html`<section class="card">
    <h2>${t("Sound")}</h2>
    <label>${percent ? t("Volume: {percent}%", { percent }) : t("Volume: silent")}
      <input type="range" min="0" max="100" step="5" value=${percent}
        onInput=${({ target }) => setMoved(Number(target.value))}
        onChange=${({ target }) => post("/croupier/volume", { percent: Number(target.value) })} />
    </label>
    <p class="hint">${t("This sets how loud the tunes are. The buzzer has one loudness. Far left silences both.")}</p>
  </section>`;
}

const partName = (part) =>
  ({
    camera: t("Camera"),
    disk: t("Disk"),
    outputs: t("Lamps and display"),
    power: t("Power"),
    heat: t("Heat"),
    clock: t("Clock"),
    dice: t("Dice"),
    backups: t("Backups"),
    shutdown: t("Shutting down"),
  })[part] ?? part;

export function Health() {
  const health = useJson("/croupier/health", { everyMs: 3000 });
  const shutDown = async () => setLeaving((await post("/croupier/shut-down")).ok);
  const [leaving, setLeaving] = useState(false);
  return html`<section class="card">
    <h2>${t("Health")}</h2>
    <ul class="rows">
      ${health?.checks.map(({ part, ok, text }) => html`<li>
        <span class="mark ${ok ? "won" : "lost"}">${ok ? t("Good") : t("Check this")}</span>
        <span class="grow"><b>${partName(part)}</b><small>${text}</small></span>
      </li>`)}
    </ul>
    ${props.fitted.shut_down && html`<details>
      <summary>${t("Shut the table down")}</summary>
      ${leaving
        ? html`<p role="status">${t("Shutting down. Pull the plug once the Pi's green light is out.")}</p>`
        : html`<button onClick=${shutDown}>${t("Shut down now")}</button>`}
    </details>`}
  </section>`;
}
