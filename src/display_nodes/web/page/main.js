// Joins the page's parts to the link.

import { Displays } from "./displays/displays.js";
import { drawTitle } from "./displays/text.js";
import { find, toggle } from "./dom.js";
import { Controls } from "./input/controls.js";
import { readGamepads } from "./input/gamepad.js";
import { Held } from "./input/held.js";
import { readKeyboard, readTyping } from "./input/keyboard.js";
import { Link } from "./link.js";
import { showReplayBar } from "./replay.js";
import { offerScores } from "./scores.js";
import { keys, Seats } from "./seats.js";
import { Speaker } from "./speaker.js";
import { showStatus } from "./status.js";

const link = new Link(keys);
const displays = new Displays(link);
const speaker = new Speaker(link);
const held = new Held(link);
new Controls(link, held);

const setSound = toggle("#sound", (on) => speaker.turn(on));
toggle("#strengths", (on) => displays.showStrengths(on));
const seats = new Seats(link, () => setSound(true));
showStatus(link, seats);
showReplayBar(link);
readKeyboard(held);
readTyping(held);
readGamepads(held);
offerScores();

link.on("game", ({ title, displays }) => {
  document.title = title ? `${title} · Duocade` : "Duocade";
  drawTitle(find("#title", HTMLCanvasElement), title || "Duocade");
  find("#strengths", HTMLElement).hidden = !displays.includes("colour_lamp");
});
drawTitle(find("#title", HTMLCanvasElement), "Duocade");

const fullScreen = find("#full-screen", HTMLElement);
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen(),
);

// A button that kept the focus after a click would take Space and Enter from the game.
addEventListener(
  "click",
  ({ detail, target }) => {
    const clicked = detail && target instanceof Element && target.closest("button, a, summary");
    if (clicked instanceof HTMLElement) clicked.blur();
  },
  { capture: true },
);

link.start();
