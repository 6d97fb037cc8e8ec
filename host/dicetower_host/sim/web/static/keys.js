// One keyboard for six seats. Keys go by position, so each seat's stay together in any layout.

import { START } from "./controls.js";
import { takesKey } from "./name_field.js";
import { currentPhase, isRunning } from "./phases.js";

const BUTTONS = ["left", "depot", "right", "roll"];

// The groups go clockwise round the keyboard, as the seats do round the table.
const SEAT_KEYS = {
  1: ["KeyA", "KeyS", "KeyD", "KeyX"],
  2: ["Digit1", "Digit2", "Digit3", "KeyW"],
  3: ["Digit5", "Digit6", "Digit7", "KeyY"],
  4: ["Digit9", "Digit0", "Minus", "KeyP"],
  5: ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"],
  6: ["KeyJ", "KeyK", "KeyL", "KeyM"],
};

// event.code → control. Start is not the space bar, which a stray thumb would hit in every race.
export const KEYS = new Map([
  ["Enter", START],
  ...Object.entries(SEAT_KEYS).flatMap(([seat, codes]) =>
    codes.map((code, index) => [code, `${seat} ${BUTTONS[index]}`]),
  ),
]);

const hasItsOwnKeys = () => document.activeElement?.closest("select, [role=log]");

export function listenToKeys(controls) {
  // A click can leave the focus in the workbench, but only Tab takes the keys from the pads.
  let clickedLast = false;
  addEventListener("pointerdown", () => (clickedLast = true));

  addEventListener("keydown", (event) => {
    if (event.key === "Tab") clickedLast = false;
    if (document.querySelector("dialog[open]") || takesKey(event)) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const code = event.code === "NumpadEnter" ? "Enter" : event.code;
    const pauses = code === "Enter" && isRunning(currentPhase());
    // The focus is dropped, so that the next Enter is Start too.
    if (pauses || (clickedLast && KEYS.has(code) && hasItsOwnKeys())) document.activeElement?.blur();
    if (hasItsOwnKeys()) return;
    if (code === "Enter" && document.activeElement?.closest("a")) return;
    const focused = ["Enter", "Space"].includes(code) && document.activeElement?.closest("button");
    const control = focused ? focused.dataset.control : KEYS.get(code);
    if (control || (focused && event.repeat)) event.preventDefault();
    if (control && !event.repeat) controls.press(event.code, control);
  });
  addEventListener("keyup", (event) => {
    // Firefox would click the focused button as the space bar comes up.
    if (controls.release(event.code)) event.preventDefault();
    // macOS does not report keys that came up while Command was down.
    if (event.key === "Meta") controls.releaseAll();
  });
}
