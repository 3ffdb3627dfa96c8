// Requests to the table. A failure is told to the user here, so callers only look at `ok`.
import { say, t } from "./texts.js";
import { pause, props, shared, useEffect, useState } from "./ui.js";

const NOTICE_MS = 7000;
const PATIENCE_MS = 5000;
const RETRY_MS = 1000;

export const notice = shared(null);

export function notify(text, kind = "refusal") {
  const shown = { text, kind };
  notice.set(shown);
  setTimeout(() => notice.get() === shown && notice.set(null), NOTICE_MS);
}

/** The response, or null if the table did not answer. */
export async function request(url, options = {}, patienceMs = PATIENCE_MS) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), patienceMs);
  try {
    return await fetch(url, { ...options, signal: giveUp.signal });
  } catch {
    return null;
  }
}

/** The JSON answer, or null. A croupier who was signed out is taken to the PIN pad. */
async function answerTo(url, options, patienceMs) {
  const response = await request(url, options, patienceMs);
  const answer = await response?.json().catch(() => null);
  if (answer?.error?.code === "unauthorized") location.reload();
  return answer ?? null;
}

export const get = (url, patienceMs) => answerTo(url, {}, patienceMs);

/** `tries` above 1 is for requests that are safe to repeat. */
export async function post(url, body = {}, { tries = 1, patienceMs } = {}) {
  const raw = body instanceof Blob;
  const options = {
    method: "POST",
    headers: {
      "Content-Type": raw ? "application/octet-stream" : "application/json",
      "X-CSRF-Token": props.csrf,
    },
    body: raw ? body : JSON.stringify(body),
  };
  let answer = await answerTo(url, options, patienceMs);
  for (let left = tries - 1; left > 0 && !answer; left--) {
    await pause(500);
    answer = await answerTo(url, options, patienceMs);
  }
  if (!answer) notify(t("The table did not answer. Check what it shows before you try again."));
  else if (answer.error) notify(say(answer.error));
  else notice.set(null);
  return answer ?? { ok: false };
}

/** Runs `step` over and over while the component is shown and the page is in view. */
export function useRepeat(step, everyMs, dependencies = []) {
  useEffect(() => {
    let wanted = true;
    (async () => {
      while (wanted) {
        const answered = !document.hidden && (await step(() => wanted));
        await pause(answered ? everyMs : RETRY_MS);
      }
    })();
    return () => (wanted = false);
  }, dependencies);
}

/** The newest JSON at a URL. It is asked for every `everyMs`, and at once when `key` changes. */
export function useJson(url, { everyMs = 1e9, key, patienceMs } = {}) {
  const [answer, setAnswer] = useState(null);
  const step = async (wanted) => {
    const fresh = await get(url, patienceMs);
    if (fresh?.error) notify(say(fresh.error));
    else if (fresh && wanted()) setAnswer(fresh);
    return fresh;
  };
  useRepeat(step, everyMs, [url, key]);
  return answer;
}

const PIECE_BYTES = 512 * 1024;

/** Sends a file in pieces, which the table keeps as its one pending upload. */
export async function upload(file, onProgress = () => {}) {
  let offset = 0;
  do {
    const piece = file.slice(offset, offset + PIECE_BYTES);
    const answer = await post(`/croupier/upload?offset=${offset}`, piece, { patienceMs: 60000 });
    if (!answer.ok) return false;
    offset += PIECE_BYTES;
    onProgress(Math.min(1, offset / file.size));
  } while (offset < file.size);
  return true;
}
