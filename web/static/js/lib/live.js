// Follows the table: one stream of events a page, or polling when every stream is taken.
import { get } from "./http.js";
import { pause, props, shared } from "./ui.js";

const SILENCE_MS = 8000; // the table sends something every three seconds
const RETRY_MS = 1000;
const POLL_MS = 2000;
const POLLS_BEFORE_RETRY = 15;

export const table = shared(props.state);
/** "connecting", "live", "polling" or "lost". */
export const link = shared("connecting");

// EventSource would hide both the heartbeat and a 503, so the stream is read with fetch.
async function listen(hangUp) {
  let watchdog = setTimeout(() => hangUp.abort(), SILENCE_MS);
  const response = await fetch("/api/v1/events", { signal: hangUp.signal });
  if (response.status === 503) return poll();
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => hangUp.abort(), SILENCE_MS);
    const lines = (unread + chunk.value).split("\n");
    unread = lines.pop();
    const newest = lines.filter((line) => line.startsWith("data: ")).pop();
    if (newest) {
      const { state } = JSON.parse(newest.slice("data: ".length));
      // A command's reply may be ahead of the stream. Only a new stream may be another table's.
      if (link.get() !== "live" || state.seq >= table.get().seq) table.set(state);
      link.set("live");
    }
  }
  throw new Error("the stream ended");
}

async function poll() {
  for (let count = 0; count < POLLS_BEFORE_RETRY; count++) {
    const state = await get("/api/v1/state");
    if (!state || state.error) throw new Error("no answer");
    table.set(state);
    link.set("polling");
    await pause(POLL_MS);
  }
}

export async function follow() {
  let hangUp;
  // A page out of view gives up its stream: a browser allows six in all, and the table few more.
  document.addEventListener("visibilitychange", () => document.hidden && hangUp?.abort());
  for (;;) {
    hangUp = new AbortController();
    try {
      if (document.hidden) await pause(200);
      else await listen(hangUp);
    } catch {
      link.set(document.hidden ? "connecting" : "lost");
      await pause(document.hidden ? 0 : RETRY_MS * (0.5 + Math.random()));
    }
  }
}
