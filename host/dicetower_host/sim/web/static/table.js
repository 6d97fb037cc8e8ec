// Puts the page together. The game runs in the firmware: this only presses and shows.

import { Controls } from "./controls.js";
import { fitToWindow } from "./fit.js";
import { hintFor, OFFLINE } from "./hints.js";
import { listenToKeys } from "./keys.js";
import { labelKeys } from "./labels.js";
import { Link } from "./link.js";
import { Pad } from "./pad.js";
import { listenToPointers } from "./pointers.js";
import { Screen, YELLOW } from "./screen.js";
import { Buzzer } from "./sound.js";

const SEATS = [1, 2, 3, 4, 5, 6];

const link = new Link({ onUpdate: show, onLost: showLost });
const controls = new Controls(link);
const buzzer = new Buzzer(document.querySelector("#sound"));
const pads = SEATS.map((seat) => new Pad(seat, link));
const tower = new Screen(document.querySelector(".tower canvas"), YELLOW);
const screens = [tower, ...pads.map((pad) => pad.screen)];
let situation = null;

document.querySelector("#seats").append(...pads.map((pad) => pad.element));
fitToWindow();
labelKeys();
listenToKeys(controls);
listenToPointers(controls);

function show({ screens: changed, tone, phase, seats }) {
  for (const [number, glass] of Object.entries(changed)) screens[number].paint(glass);
  buzzer.play(tone);

  // Most updates are frames of an animation, and must not make a screen reader repeat the hint.
  const next = JSON.stringify([phase, seats]);
  if (next === situation) return;
  situation = next;
  document.body.dataset.phase = phase;
  for (const pad of pads) pad.showOccupant(seats[pad.seat], phase);
  showHint(hintFor(phase, seats));
}

function showLost() {
  controls.releaseAll();
  buzzer.play(0);
  if (situation === OFFLINE) return;
  situation = OFFLINE;
  document.body.dataset.phase = "offline";
  showHint(OFFLINE);
}

function showHint({ title, text, pointsAt }) {
  document.querySelector("#hint strong").textContent = title;
  document.querySelector("#hint span").textContent = text;
  document.body.dataset.pointsAt = pointsAt ?? "";
}
