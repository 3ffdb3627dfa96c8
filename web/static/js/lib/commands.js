// Sends commands so that none acts twice, or on a table that has moved on.
import { post } from "./http.js";
import { table } from "./live.js";

const DOUBLE_TAP_MS = 350;
const FINGER_PX = 30;

let busy = false;
let lastTap = null;
let commandingTap = null;

// The table answers faster than a finger lifts, so the second half of a double tap would land on
// the next button and carry the next seq. It is stopped here, before any button sees it.
document.addEventListener(
  "click",
  (tap) => {
    if (commandingTap && commandingTap === lastTap && isSecondHalf(tap, lastTap)) {
      tap.stopPropagation();
      tap.preventDefault();
    } else lastTap = tap;
  },
  true,
);
document.addEventListener("keydown", (key) => {
  if (key.repeat && key.key === "Enter") key.preventDefault();
});

function isSecondHalf(tap, first) {
  const near = Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) < FINGER_PX;
  const soon = tap.timeStamp - first.timeStamp < DOUBLE_TAP_MS;
  // Safari counts no taps, and calls every pointer a mouse.
  const byFinger = tap.detail > 0 && matchMedia("(pointer: coarse)").matches;
  return tap.detail > 1 || (byFinger && near && soon);
}

function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Gives the table's reply. `seq` is that of the state shown, unless the command has its own. */
export async function send(command) {
  if (busy) return { ok: false };
  busy = true;
  commandingTap = lastTap;
  document.body.dataset.busy = "";
  const stamped = { id: newId(), seq: table.get().seq, ...command };
  const reply = await post("/api/v1/commands", stamped, { tries: 3 });
  if (reply.state?.seq > table.get().seq) table.set(reply.state);
  busy = false;
  delete document.body.dataset.busy;
  return reply;
}

/** The limit for one player, from a table of limits by name. A name may be "constructor". */
export const limitFor = (limits, name) => (limits && Object.hasOwn(limits, name) ? limits[name] : 0);
