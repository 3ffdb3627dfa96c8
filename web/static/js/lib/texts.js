// gettext for the pages. Always call t and tn with string literals: that is how texts are found.
import first from "/texts.js";

let catalogue = first;
const templates = new Map();

const language = () => document.documentElement.lang;

/** Changes the language without a reload, as the exhibit does for each visitor. */
export async function switchLanguage(code, direction) {
  catalogue = (await import(`/texts.js?lang=${code}`)).default;
  Object.assign(document.documentElement, { lang: code, dir: direction });
}

const translate = (text) => (Object.hasOwn(catalogue.texts, text) ? catalogue.texts[text] : text);

/** As the table writes values: `{main_word}` spells out `main`, and null is the house. */
function spell(key, values, inLanguage) {
  const [, name, spelling] = key.match(/^(.+)_(word|Word)$/) ?? [];
  if (spelling) {
    const word = inLanguage(catalogue.words[`number_${values[name]}`] ?? String(values[name]));
    return spelling === "Word" ? word[0].toUpperCase() + word.slice(1) : word;
  }
  const value = values[key];
  if (Array.isArray(value)) return value.join(["faces", "was"].includes(key) ? "-" : ", ");
  return value === null ? inLanguage(catalogue.words.the_house) : (value ?? `{${key}}`);
}

function fill(template, values, inLanguage = translate) {
  return template.replace(/\{\{|\}\}|\{(\w+)\}/g, (found, key) =>
    key ? spell(key, values, inLanguage) : found[0],
  );
}

export const t = (template, values = {}) => fill(translate(template), values);

export function tn(singular, plural, count) {
  const form = catalogue.forms[count < 200 ? count : 100 + (count % 100)];
  const template = catalogue.plurals[singular]?.[form] ?? (count === 1 ? singular : plural);
  return fill(template, { count: number(count) });
}

/**
 * A message of the table's, `{ code, text, values }`, in the page's language.
 *
 * Messages come from every part of the table, whose codes may clash. So the template is taken to
 * be the one that gives the English text with these values.
 */
export function say({ code, text, values = {} }) {
  const fits = (template) => template && fill(template, values, String) === text;
  if (!fits(templates.get(code))) templates.set(code, Object.keys(catalogue.texts).find(fits));
  return templates.get(code) ? t(templates.get(code), values) : text;
}

/** Why the camera was unsure of a reading. */
export const reason = (reading) => translate(reading.reason ?? "");

/** The same for the record: without the advice, which was for that moment. */
export const cause = (reading) => reason(reading).replace(/\. .*/, ".");

export const number = (value, decimals = 0) =>
  value.toLocaleString(language(), {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });

export const signed = (value) => (value < 0 ? "−" : value > 0 ? "+" : "") + number(Math.abs(value));

export const percent = (share, decimals = 1) =>
  share.toLocaleString(language(), { style: "percent", maximumFractionDigits: decimals });

export const time = (seconds) => new Date(seconds * 1000).toLocaleTimeString(language());

export const dateAndTime = (seconds) =>
  new Date(seconds * 1000).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
