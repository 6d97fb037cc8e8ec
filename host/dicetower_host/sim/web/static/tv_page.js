// Puts the TV's page together: the stage, the keys and gamepads, and controls that hide when idle.

import { showClaim } from "./claim.js";
import { Controls } from "./controls.js";
import { wholePixels } from "./dots.js";
import { Gamepads } from "./gamepads.js";
import { invitation, shutOut } from "./invitations.js";
import { labelEnter, labelKeys } from "./key_labels.js";
import { listenToKeys } from "./keys.js";
import { Link } from "./link.js";
import { currentPhase, showPhase } from "./phases.js";
import { browserQuery, setUpSettings, showSettings } from "./settings.js";
import { Tv } from "./tv.js";
import { showKeys } from "./tv_keys.js";
import { _, setLanguage, setText } from "./words.js";

const IDLE_MS = 4000;
const TROUBLE_MS = 15_000;

const part = (selector) => document.querySelector(selector);
const canvas = part("canvas");
const link = new Link(() => `link${browserQuery}${browserQuery ? "&" : "?"}page=tv`, { onUpdate: show, onLost: showLost });
const controls = new Controls(link);
const gamepads = new Gamepads(link);
let hasSound = false;
let tower = null; // its panel
let idleTimer;
let troubleTimer;
let inviteTrouble = "";

new Tv(canvas, () => (hasSound = part("#no-sound").hidden = true));
setUpSettings(link);
labelKeys();
listenToKeys(controls);
fit();
wake();
for (const type of ["resize", "fullscreenchange"]) addEventListener(type, fit);
for (const type of ["pointermove", "pointerdown"]) addEventListener(type, wake);
addEventListener("keydown", ({ key, repeat, ctrlKey, metaKey, altKey }) => {
  if (key?.toLowerCase() === "f" && !(repeat || ctrlKey || metaKey || altKey)) toggleFullScreen();
});
// A button that kept the focus after a click would take Enter from the game.
addEventListener("click", ({ detail }) => detail && document.activeElement?.blur());
canvas.onclick = () => document.fullscreenElement || toggleFullScreen();
part("#full-screen").onclick = toggleFullScreen;
part("#stop-inviting").onclick = shutOut;
part("#invite").onclick = async () => {
  showInviteTrouble((await invitation("POST")).trouble);
  clearTimeout(troubleTimer);
  troubleTimer = setTimeout(() => showInviteTrouble(""), TROUBLE_MS);
};

function show({ panels, ...table }) {
  const { phase } = table;
  if (currentPhase() === "offline") gamepads.reportAgain();
  tower = phase === "off" ? null : (panels[0] ?? tower);
  setLanguage(table.language);
  showPhase(phase);
  showSettings(table, !["off", "crashed"].includes(phase));
  showKeys(table, tower?.start);
  labelEnter();
  showClaim(table.asked, link);
  showTrouble();
  setText(part("#words"), tower?.text ?? "");
  part("#no-sound").hidden = hasSound || !table.has_sound;
  part("#invite").hidden = table.is_inviting;
  part("#stop-inviting").hidden = !(table.is_inviting && table.can_stop_inviting);
}

function showLost() {
  controls.releaseAll();
  if (currentPhase() !== "crashed") showPhase("offline");
  showTrouble();
}

function showInviteTrouble(text) {
  inviteTrouble = text;
  showTrouble();
}

function showTrouble() {
  const troubles = {
    offline: _("The table is not answering. Is dicetower-sim running?"),
    crashed: _("The simulator met a bug. Run it again. Its terminal says what went wrong."),
    off: _("The table is switched off. Start turns it on."),
  };
  setText(part("#trouble"), troubles[currentPhase()] ?? inviteTrouble);
}

function fit() {
  const room = Math.min(innerWidth / canvas.width, innerHeight / canvas.height);
  const dot = document.fullscreenElement ? room : wholePixels(room);
  canvas.style.width = `${canvas.width * dot}px`;
}

function toggleFullScreen() {
  // A browser may refuse, and then the window will do.
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.())?.catch(() => {});
}

function wake() {
  document.body.classList.remove("idle");
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => document.body.classList.add("idle"), IDLE_MS);
}
