// The record, for settling disputes.
import { Doubts } from "../history/doubts.js";
import { Rounds } from "../history/rounds.js";
import { Downloads, Statements } from "../history/statements.js";
import { Frame } from "../lib/frame.js";
import { follow, table } from "../lib/live.js";
import { Tabs, useTab } from "../lib/tabs.js";
import { t } from "../lib/texts.js";
import { html, mount, props } from "../lib/ui.js";

const TABS = [
  { name: "rounds", label: t("Rounds"), Section: Rounds },
  props.mode === "croupier" && { name: "statements", label: t("Statements"), Section: Statements },
  { name: "unsure", label: t("Unsure throws"), Section: Doubts },
  { name: "downloads", label: t("Downloads"), Section: Downloads },
].filter(Boolean);

function Page() {
  const state = table.use();
  const [current, choose] = useTab(TABS.map(({ name }) => name));
  return html`<${Frame} title=${t("History")}>
    <div class="office">
      <${Tabs} tabs=${TABS} current=${current} onPick=${choose} />
      <${TABS.find(({ name }) => name === current).Section} state=${state} changes=${state.seq} />
    </div>
  <//>`;
}

mount(Page);
follow();
