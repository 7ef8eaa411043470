// The bar that shows how far a replay has got. A player or the host steers it there.

import { find } from "./dom.js";

/** @import { Link } from "./link.js" */

const APART_MS = 120; // a key that is held repeats faster than the server allows

/** @param {number} seconds */
const clock = (seconds) =>
  `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;

/** @param {Link} link */
export function showReplayBar(link) {
  const bar = find("#replay", HTMLElement);
  const position = find("#position", HTMLInputElement);
  let dragging = false;
  let seeking = 0;
  let clicked = -APART_MS;

  link.on("you", ({ seat, host }) => {
    find("#replay div", HTMLElement).hidden = position.disabled = !(seat || host);
  });
  link.on("replay", ({ second, length, speed, paused }) => {
    bar.hidden = !length;
    position.max = `${Math.ceil(length)}`;
    if (!dragging) position.value = `${second}`;
    const pace = speed === 1 ? "" : ` ×${speed}`;
    find("#clock", HTMLElement).textContent = `${clock(second)} / ${clock(length)}${pace}`;
    find("#replay-pause", HTMLElement).textContent = paused ? "Play" : "Pause";
  });
  position.addEventListener("input", () => {
    dragging = true;
  });
  position.addEventListener("change", () => {
    clearTimeout(seeking);
    seeking = setTimeout(() => {
      dragging = false;
      link.send({ kind: "steer", action: "seek", seconds: position.valueAsNumber });
    }, APART_MS);
  });
  for (const button of bar.querySelectorAll("button")) {
    const { action = "", seconds = 0 } = button.dataset;
    button.addEventListener("click", ({ timeStamp }) => {
      if (timeStamp - clicked < APART_MS) return;
      clicked = timeStamp;
      link.send({ kind: "steer", action, seconds: Number(seconds) });
    });
  }
}
