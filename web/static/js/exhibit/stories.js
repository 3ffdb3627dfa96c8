// The history of the two games, a short panel at a time.
import { t } from "../lib/texts.js";
import { classes, html, useEffect, useState } from "../lib/ui.js";

const EACH_MS = 14000;
const [LONG, LONGER] = [130, 190]; // letters; these are set smaller, to fit

const stories = () => ({
  hazard: [
    [t("An old English game"), t("Charles Cotton described Hazard in The Compleat Gamester of 1674. Around 1815 it filled the gaming houses of London.")],
    [t("The groom-porter"), t("An official called each throw and the odds. “Five to seven” meant that the chance was five and the main seven.")],
    [t("From crabs to craps"), t("A first throw of 2 or 3 was called crabs, and always lost. Hazard was later simplified into craps.")],
    [t("Why seven?"), t("Two dice fall in 36 ways. Six of them make seven, and only one makes two. Even with seven, the best main, the caster wins a little less than half the time.")],
  ],
  paschen: [
    [t("Pass ten"), t("Paschen takes its name from the French passe-dix, “pass ten”. The banker needs 11 or more from three dice.")],
    [t("A forbidden game"), t("As “Elf hoch” it stood on the Austrian justice ministry's list of forbidden games of 1904.")],
    [t("Exactly even"), t("Opposite faces of a die make seven. So for every throw of 11 or more on top, there is one of 10 or less underneath.")],
    [t("The maiden pasch"), t("Three alike that fail to pass ten are a maiden pasch. The banker pays, but keeps the dice.")],
  ],
});

/** `own` is the museum's wording, whose panel comes first. */
export function Stories({ game, own }) {
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurn((old) => old + 1), EACH_MS);
    return () => clearInterval(timer);
  }, []);
  const panels = [...(own.story ? [[own.heading, own.story]] : []), ...stories()[game]];
  const shown = turn % panels.length;
  const [heading, story] = panels[shown];
  return html`<section class="card story">
    ${heading && html`<h2>${heading}</h2>`}
    <p class=${classes(story.length > LONG && "long", story.length > LONGER && "longer")}>${story}</p>
    <p class="dots" aria-hidden="true">
      ${panels.map((_, index) => html`<i class=${index === shown ? "shown" : null}></i>`)}
    </p>
  </section>`;
}
