// Set-up. A table with no sitting is led through it step by step.
import { Frame } from "../lib/frame.js";
import { follow, table } from "../lib/live.js";
import { Tabs, useTab } from "../lib/tabs.js";
import { t } from "../lib/texts.js";
import { html, mount, props } from "../lib/ui.js";
import { Camera, Health, Sound } from "../setup/devices.js";
import { Game } from "../setup/game.js";
import { Players } from "../setup/players.js";
import { Backups, Pin } from "../setup/safekeeping.js";

const CROUPIER = props.mode === "croupier";
const LED = CROUPIER && (props.state.game === null || props.state.ended);
const TABS = [
  CROUPIER && { name: "game", label: t("Game"), Section: Game },
  CROUPIER && { name: "players", label: t("Players"), Section: Players },
  { name: "camera", label: t("Camera"), Section: Camera },
  props.fitted.volume && { name: "sound", label: t("Sound"), Section: Sound },
  { name: "health", label: t("Health"), Section: Health },
  { name: "backups", label: t("Backups"), Section: Backups },
  props.pin && { name: "pin", label: t("PIN"), Section: Pin },
].filter(Boolean);
const STEPS = TABS.slice(0, TABS.findIndex(({ name }) => name === "health") + 1);

function Page() {
  const state = table.use();
  const [current, choose] = useTab(TABS.map(({ name }) => name));
  const step = STEPS.findIndex(({ name }) => name === current);
  const next = STEPS[step + 1];
  return html`<${Frame} title=${t("Set-up")}>
    <div class="office">
      <${Tabs} tabs=${TABS} current=${current} onPick=${choose} />
      ${LED && step >= 0 && html`<p class="legend">
        ${t("Step {step} of {steps}", { step: step + 1, steps: STEPS.length })}
      </p>`}
      <${TABS.find(({ name }) => name === current).Section} state=${state}
        onDone=${() => choose("players")} />
      ${LED && step > 0 && (next
        ? html`<button class="primary" onClick=${() => choose(next.name)}>
            ${t("Next: {step}", { step: next.label })}
          </button>`
        : html`<a class="button primary" href="/croupier">${t("Go to the table")}</a>`)}
    </div>
  <//>`;
}

mount(Page);
follow();
