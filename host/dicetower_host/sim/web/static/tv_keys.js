// The strip at the foot of the TV's page, which says whose keys are whose, and how to join.

import { KEYS } from "./keys.js";
import { isInGame } from "./phases.js";
import { _, setText } from "./words.js";

const MOST_EXPLAINED = 2; // With more players there is no room to name each key's button.

const strip = document.querySelector("#keys");
const groups = new Map(); // by number
const start = item("<span class='roll' data-control='start'><kbd></kbd></span>");
const wake = item("");

for (const control of KEYS.values()) {
  const [group, button] = control.split(" ");
  if (!button) continue;
  if (!groups.has(group)) groups.set(group, item(""));
  const key = `<span class="${button}" data-control="${control}"><kbd></kbd><small></small></span>`;
  groups.get(group).insertAdjacentHTML("beforeend", key);
}
strip.append(wake, ...groups.values(), start);
// A second line would cover the stage's own words.
const shrink = new ResizeObserver(() => (strip.style.scale = Math.min(1, innerWidth / strip.offsetWidth)));
for (const element of [strip, document.body]) shrink.observe(element);

export function showKeys({ phase, keys, labels, seats, names, devices }, startLabel) {
  const isIn = (group) => group in keys && (seats[keys[group]] === "player" || !isInGame(phase));
  const players = [...groups.keys()].filter(isIn);
  // Only the next free group is offered.
  const next = !isInGame(phase) && phase !== "off" && [...groups.keys()].find((group) => !(group in keys));
  const buttons = [_("Left"), _("Depot"), _("Right"), _("Roll")];
  strip.classList.toggle("crowded", players.length > MOST_EXPLAINED);
  for (const [group, element] of groups) {
    const seat = keys[group];
    element.hidden = !isIn(group) && group !== next;
    element.classList.toggle("seated", isIn(group));
    element.style.order = isIn(group) ? 0 : 1;
    setText(element.firstChild, seat ? names[seat] || _("Seat {seat}", { seat }) : _("Join with the keyboard"));
    element.firstChild.translate = false;
    const [roll, ...others] = labels[seat] ?? [];
    const uses = roll === undefined ? [] : [...others, roll];
    element.querySelectorAll("small").forEach((small, index) => setText(small, uses[index] || buttons[index]));
  }
  // After a reload, a browser hides each gamepad until it is pressed.
  wake.hidden = !Object.values(devices).some(({ kind, is_away }) => kind === "gamepad" && is_away);
  setText(wake.firstChild, _("Press a button to wake the gamepad"));
  start.hidden = isInGame(phase) && phase !== "paused" && players.length === 0;
  start.style.order = 2;
  setText(start.firstChild, startLabel?.words && phase !== "lobby" ? startLabel.words : "Start");
}

function item(html) {
  return Object.assign(document.createElement("li"), { innerHTML: `<b></b>${html}`, hidden: true });
}
