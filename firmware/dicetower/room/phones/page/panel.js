// Draws a panel, which kit/panels.py describes. All its words are written as text.

import { dieArt, faceName } from "./art.js";

const NAME = /\u2068(.*?)\u2069/s;
const SHORT = 4; // Choices of so few letters make a grid.
const LONG = 24; // A longer heading gets smaller letters.
const shown = new WeakMap(); // an element → the JSON of what it shows

export const asName = (name) => `\u2068${name}\u2069`;
export const plain = (text) => text.replace(/[\u2068\u2069]/g, "");
export const spokenOf = ({ spoken, heading, sentences = [] }) =>
  spoken || [heading, ...sentences].filter(Boolean).map((text) => (/[.!?…:]$/.test(text) ? text : `${text}.`)).join(" ");

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), className && { className });
  element.append(...children.flatMap((child) => (typeof child === "string" ? nodesOf(child) : child || [])));
  return element;
}

// A browser must not translate a name: Rose would become a flower.
function nodesOf(text) {
  return text.split(NAME).map((part, index) => {
    if (index % 2 === 0) return part;
    const name = Object.assign(document.createElement("bdi"), { textContent: part });
    name.setAttribute("translate", "no");
    return name;
  });
}

// What has not changed is left alone, or a screen reader would lose its place in it.
function fill(element, value, children) {
  const json = JSON.stringify([document.documentElement.lang, value]);
  if (shown.get(element) === json) return;
  shown.set(element, json);
  element.replaceChildren(...children());
}

export function write(element, text) {
  fill(element, text, () => nodesOf(text));
}

// The page makes the address itself, so a panel cannot have anything fetched.
export const pictureOf = (base64) => Object.assign(make("img"), { src: `data:image/png;base64,${base64}`, alt: "" });

// Writes a `Label` or a `Choice` in a button, and names the button by it.
export function showLabel(button, label) {
  const { words = "", detail = "", face = "", picture = "", warning = "" } = label ?? {};
  const isFaceSaid = [words, detail].some((text) => text.toLowerCase().includes(faceName(face).toLowerCase()));
  fill(button, [words, detail, face, picture, warning], () => {
    button.setAttribute("aria-label", plain([words, !isFaceSaid && faceName(face), detail, warning].filter(Boolean).join(", ")));
    const isOnlyAFace = face && words === face;
    const small = [detail && make("small", "", detail), warning && make("small", "warning", warning)];
    return [picture && pictureOf(picture), face && dieArt({ face }), !isOnlyAFace && make("span", "words", words), ...small].filter(Boolean);
  });
}

function showDie(button, { words, die }) {
  fill(button, [words, die], () => {
    const art = dieArt(die);
    button.setAttribute("aria-label", `${words}, ${art.getAttribute("aria-label")}`);
    return [art];
  });
}

export class PanelView {
  #heading = make("h2");
  #sentences = make("div", "sentences");
  #dice = make("div", "dice");
  #choices = make("div", "choices");
  #rows = make("ul", "rows");
  #buttons = new Map(); // a choice's key → its button
  #current;

  constructor(box) {
    this.#heading.tabIndex = -1;
    box.classList.add("panel");
    box.append(this.#heading, this.#sentences, this.#dice, this.#choices, this.#rows);
  }

  // `choose` gets the group and the words of a choice that is tapped.
  show(panel, choose) {
    const { heading = "", sentences = [], dice = [], rows = [], choices = [] } = panel ?? {};
    write(this.#heading, heading);
    this.#heading.hidden = !heading;
    this.#heading.classList.toggle("long", heading.length > LONG);
    fill(this.#sentences, sentences, () => sentences.map((text) => make("p", "", text)));
    fill(this.#dice, dice, () => dice.map(dieArt));
    this.#dice.style.setProperty("--across", dice.length > 6 ? Math.ceil(dice.length / 2) : dice.length);
    fill(this.#rows, rows, () => rows.map(rowOf));
    this.#showChoices(choices, choose);
  }

  #showChoices(choices, choose) {
    const hadFocus = this.#choices.contains(document.activeElement) && document.activeElement;
    const keys = choices.map(({ group, words }, index) => {
      const twins = choices.slice(0, index).filter((other) => other.group === group && other.words === words);
      return JSON.stringify([group, words, twins.length]);
    });
    this.#buttons = new Map(keys.map((key) => [key, this.#buttons.get(key) ?? choiceButton()]));
    const buttons = [...this.#buttons.values()];
    choices.forEach((choice, index) => {
      (choice.die ? showDie : showLabel)(buttons[index], choice);
      buttons[index].setAttribute("aria-current", choice.is_current);
      buttons[index].classList.toggle("long", !isShort(choice));
      buttons[index].setAttribute("aria-disabled", Boolean(choice.is_locked));
      buttons[index].onclick = () => choice.is_locked || choose?.(choice.group, choice.words);
    });
    this.#choices.classList.toggle("with-shelf", choices.some(({ picture }) => picture));
    fill(this.#choices, keys, () => groupsOf(choices, buttons));
    if (hadFocus && hadFocus !== document.activeElement) {
      (hadFocus.isConnected ? hadFocus : this.#heading).focus({ preventScroll: true });
    }
    // Only a cursor that the buttons have moved is followed: a new list is read from its top.
    const current = choices.findIndex((choice) => choice.is_current);
    const hasMoved = this.#current?.keys === String(keys) && this.#current.index !== current;
    const row = buttons[current]?.parentElement;
    if (row && this.#current?.keys !== String(keys)) row.scrollLeft = buttons[current].offsetLeft - row.firstChild.offsetLeft - row.clientWidth / 3;
    if (hasMoved) buttons[current]?.scrollIntoView({ block: "nearest" });
    this.#current = { keys: String(keys), index: current };
  }
}

function choiceButton() {
  const button = Object.assign(make("button", "choice"), { type: "button" });
  button.onpointerdown = () => button.classList.add("touched");
  button.onpointerup = button.onpointercancel = button.onpointerleave = () => button.classList.remove("touched");
  return button;
}

const isShort = ({ words, face }) => face || words.length <= SHORT;

function groupsOf(choices, buttons) {
  const isApart = (one, other) => one.group !== other.group || !one.die !== !other.die;
  const starts = [...choices.keys()].filter((index) => !index || isApart(choices[index], choices[index - 1]));
  return starts.map((start, index) => {
    const [{ group, die }, end] = [choices[start], starts[index + 1]];
    const isGrid = choices.slice(start, end).filter(isShort).length > 0.8 * ((end ?? choices.length) - start);
    const isShelf = choices.slice(start, end).some(({ picture }) => picture);
    const layout = die ? "throw" : choices[start - 1]?.die ? "card" : isShelf ? "shelf" : isGrid ? "grid" : "list";
    return make("fieldset", "", group && make("legend", "", group), make("div", layout, ...buttons.slice(start, end)));
  });
}

function rowOf({ words, figure, dice, is_marked }) {
  return make("li", is_marked && "marked", make("span", "words", words), make("span", "hand", ...dice.map(dieArt)), make("b", "", figure));
}
