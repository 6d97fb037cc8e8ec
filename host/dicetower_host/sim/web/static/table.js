// Puts the page together. The game runs in the firmware: the page only sends presses and shows screens.

import { showClaim } from "./claim.js";
import { Controls } from "./controls.js";
import { askToEndTheGame, closeDialogs, setUpDialogs } from "./dialogs.js";
import { Gamepads } from "./gamepads.js";
import { setUpInvitations, showInviting } from "./invitation_dialog.js";
import { listenToKeys } from "./keys.js";
import { labelEnter, labelKeys } from "./key_labels.js";
import { showHint, showRules, showScreenWords, showStart } from "./labels.js";
import { fitToWindow, showSeats, showTv } from "./layout.js";
import { Link } from "./link.js";
import { Pad, Seat, hasOwnScreen } from "./pad.js";
import { currentPhase, isInGame, isRunning, showPhase } from "./phases.js";
import { listenToPointers } from "./pointers.js";
import { Screen, YELLOW } from "./screen.js";
import { browserQuery, setUpSettings, showSettings } from "./settings.js";
import { Buzzer } from "./sound.js";
import { Tv } from "./tv.js";
import { _, setLanguage } from "./words.js";
import { setUpWorkbench } from "./workbench.js";

const SEATS = [1, 2, 3, 4, 5, 6];
const FURTHER_SEATS = [7, 8, 9, 10, 11, 12]; // These have no pad here, so they are listed.

// These hints are functions, so that each is in the language of the moment.
const OFFLINE = () => ({
  heading: _("Reconnecting…"),
  sentences: [_("The table is not answering. Is dicetower-sim running?")],
});
const CRASHED = () => ({
  heading: _("It has stopped"),
  sentences: [_("The simulator met a bug. Run it again. Its terminal says what went wrong.")],
});
const OFF = () => ({ heading: _("Switched off"), sentences: [_("Start turns the table on.")] });

const link = new Link(() => `link${browserQuery}`, { onUpdate: show, onLost: showLost });
const controls = new Controls(link);
const buzzer = new Buzzer();
const askFirst = (endIt) => askToEndTheGame(pauseGame, endIt);
const pads = SEATS.map((seat) => new Pad(seat, link, controls, askFirst));
const further = FURTHER_SEATS.map((seat) => new Seat(seat, link, askFirst));
const tower = new Screen(document.querySelector(".tower canvas"), YELLOW);
const screens = [tower, ...pads.map((pad) => pad.screen)];
const gamepads = new Gamepads(link);
const tools = document.querySelectorAll(".tools :is(a, button)");
const panels = {}; // by screen
let lastState = null;
let tv = null; // only for a wiring that has one

document.querySelector("#seats").append(...pads.map((pad) => pad.element));
document.querySelector("#further-seats ul").append(...further.map((seat) => seat.element));
setUpSettings(link);
fitToWindow();
labelKeys();
showTable({ phase: "connecting" });
showHint({ heading: _("Connecting…"), sentences: [] });
listenToKeys(controls);
listenToPointers(controls);
setUpDialogs(pauseGame);
setUpInvitations();
document.querySelector("#forget-gamepads").onclick = () => {
  gamepads.forgetLessons();
  closeDialogs(); // The lessons are on the pads.
};
setUpWorkbench(pauseGame);
document.addEventListener("visibilitychange", reportShown);

function show({ screens: changed, panels: worded, rules, tone, ...table }) {
  for (const [number, panel] of Object.entries(changed)) screens[number].paint(panel);
  buzzer.play(tone);
  Object.assign(panels, worded);
  if (rules) showRules(rules);

  // Most updates are only frames of an animation.
  const next = JSON.stringify(table);
  if (next === lastState && Object.keys(worded).length === 0) return;
  if (lastState === OFFLINE) gamepads.reportAgain();
  if (document.hidden && [null, OFFLINE].includes(lastState)) reportShown();
  showWiring(table);
  showInviting(table.is_inviting);
  lastState = next;
  const { phase, language } = table;
  setLanguage(language);
  // A dialog would hide a crash, or a game that a gamepad, a phone or another page has started.
  if (phase === "crashed" || (isRunning(phase) && !isRunning(currentPhase()))) closeDialogs();
  showTable(table);
  showHint(phase === "crashed" ? CRASHED() : phase === "off" ? OFF() : hintOf(table));
}

// A screen that the wiring lacks gives way to its words, and the TV is shown.
function showWiring({ has_tv, lacks_screens }) {
  const parts = [document.querySelector(".tower"), ...pads.map((pad) => pad.element)];
  parts.forEach((part, screen) => part.classList.toggle("no-screen", lacks_screens.includes(screen)));
  if (has_tv) tv ??= new Tv(document.querySelector("#tv canvas"));
  showTv(has_tv);
}

function reportShown() {
  link.send({ type: "shown", is_shown: !document.hidden });
}

// A game's hint is for the person who plays it here. Several get what their panels have in common.
function hintOf({ phase, seats, devices }) {
  const isHere = (seat) => seats[seat] === "player" && !hasOwnScreen(devices[seat]);
  const [first, ...others] = isRunning(phase) ? SEATS.filter(isHere).map((seat) => panels[seat]) : [];
  if (!first) return panels[0];
  const sentences = first.sentences.filter((text) => others.every((other) => other.sentences.includes(text)));
  if (others.every(({ heading }) => heading === first.heading)) return { heading: first.heading, sentences };
  return sentences.length > 0 ? { heading: panels[0].heading, sentences } : panels[0];
}

// messages.py says what each of these is.
function showTable({ phase, seats = {}, names = {}, devices = {}, ...more }) {
  const { spelling = [], last_rivals = [], hides_presses = false, asked = null } = more;
  const shown = ["connecting", "offline", "crashed", "off"].includes(phase) ? {} : panels;
  showPhase(phase);
  document.body.classList.toggle("hides-presses", hides_presses);
  for (const pad of [...pads, ...further]) {
    pad.showName(names[pad.seat]);
    pad.showDevice(devices[pad.seat]);
    pad.showOccupant(seats[pad.seat], phase, last_rivals.includes(pad.seat));
  }
  for (const pad of pads) pad.nameField.show(spelling.includes(pad.seat));
  // The first of them is offered even to a table of six, which then grows.
  const last = Math.max(Object.keys(names).length, Math.min(more.most_seats ?? 0, FURTHER_SEATS[0]));
  for (const { seat, element } of further) element.hidden = seat > last;
  document.querySelector("#further-seats").hidden = last < FURTHER_SEATS[0];
  showSettings(more, shown === panels);
  showClaim(asked, link);
  if (!isInGame(phase)) document.querySelector("#end-game").close();
  labelEnter();
  for (const tool of tools) tool.title = tool.lastElementChild.textContent; // A small window shows only icons.
  // Nobody can join a game that has begun, so its players get the whole window.
  const inPlay = isInGame(phase) ? SEATS.filter((seat) => seats[seat]) : [];
  showSeats(inPlay.length > 0 ? inPlay : SEATS);
  for (const pad of pads) pad.showPanel(shown[pad.seat], devices[pad.seat], hides_presses);
  showScreenWords(document.querySelector(".tower"), shown[0]);
  showStart(shown[0]?.start);
}

function showLost() {
  controls.releaseAll();
  buzzer.play(0);
  if (lastState === OFFLINE) return;
  lastState = OFFLINE;
  const crashed = currentPhase() === "crashed";
  showTable({ phase: crashed ? "crashed" : "offline" });
  showHint(crashed ? CRASHED() : OFFLINE());
}

function pauseGame() {
  if (isRunning(currentPhase())) link.send({ type: "pause" });
}
