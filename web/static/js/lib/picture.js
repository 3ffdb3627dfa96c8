// The camera's live picture, and how old it is.
import { request, useRepeat } from "./http.js";
import { Sheet } from "./sheet.js";
import { number, t } from "./texts.js";
import { classes, html, useEffect, useState } from "./ui.js";

const EVERY_MS = 100;
const STALE_S = 2;
const MARGIN_DICE = 1.6;

export function LivePicture() {
  const [shown, setShown] = useState({});
  // One still at a time: a slow tablet gets fewer, and holds no thread of the table's.
  useRepeat(async () => {
    const response = await request("/croupier/picture.jpg");
    const jpeg = response?.status === 200 && (await response.blob().catch(() => null));
    const now = performance.now() / 1000;
    if (jpeg) {
      const takenAt = now - Number(response.headers.get("X-Age-Seconds"));
      setShown({ url: URL.createObjectURL(jpeg), takenAt, now });
    } else setShown((old) => ({ ...old, now }));
    return jpeg;
  }, EVERY_MS);
  useEffect(() => () => setTimeout(() => URL.revokeObjectURL(shown.url), 2000), [shown.url]);

  if (!shown.url) {
    return html`<figure class="live-picture"><p>${t("No picture from the camera.")}</p></figure>`;
  }
  const age = shown.now - shown.takenAt;
  const stale = age > STALE_S;
  return html`<figure class=${classes("live-picture", stale && "stale")}>
    <img src=${shown.url} alt=${t("The tray, with the dice marked")} />
    <figcaption>
      ${stale
        ? t("Frozen: {seconds} s old", { seconds: number(age, 0) })
        : t("Live, {seconds} s old", { seconds: number(age, 1) })}
    </figcaption>
  </figure>`;
}

/** The photo kept of a throw, or null. It is written just after the throw, so it is waited for. */
function usePhoto(seq) {
  const [url, setUrl] = useState(null);
  useEffect(() => {
    let made = null;
    request(`/croupier/photos/${seq}.jpg`).then(async (response) => {
      const jpeg = response?.status === 200 && (await response.blob().catch(() => null));
      made = jpeg ? URL.createObjectURL(jpeg) : null;
      setUrl(made);
    });
    return () => URL.revokeObjectURL(made);
  }, [seq]);
  return url;
}

export function Photo({ seq }) {
  const url = usePhoto(seq);
  return url && html`<img class="photo" src=${url} alt=${t("The throw, as the camera saw it")} />`;
}

/** The part of a photo in which the dice lie. */
function CloseUp({ url, places }) {
  const margin = MARGIN_DICE * Math.max(...places.map(({ size }) => size));
  const span = (axis) => {
    const all = places.map((place) => place[axis]);
    const start = Math.max(0, Math.min(...all) - margin);
    return [start, Math.max(...all) + margin - start];
  };
  const [[left, width], [top, height]] = [span("x"), span("y")];
  return html`<svg viewBox="${left} ${top} ${width} ${height}" aria-hidden="true"><image href=${url} /></svg>`;
}

/** A small photo, which a tap enlarges. Given the dice's `places`, it closes in on them. */
export function Thumbnail({ seq, places }) {
  const url = usePhoto(seq);
  const [large, setLarge] = useState(false);
  const title = t("The throw, as the camera saw it");
  return url && html`
    <button class="plain thumbnail" aria-label=${t("Enlarge the photo")} onClick=${() => setLarge(true)}>
      ${places?.length ? html`<${CloseUp} url=${url} places=${places} />` : html`<img src=${url} alt="" />`}
    </button>
    ${large && html`<${Sheet} title=${title} wide onClose=${() => setLarge(false)}>
      <img class="photo" src=${url} alt=${title} />
    <//>`}`;
}
