// One seat's pad: its screen, its four buttons, and the switch that gives it to a bot.
// A seat past the last socket has only that switch.

import { Choices } from "./choices.js";
import { showLabel, showScreenWords } from "./labels.js";
import { NameField } from "./name_field.js";
import { isInGame, takesBots } from "./phases.js";
import { Screen, WHITE } from "./screen.js";
import { _, label, setText } from "./words.js";

const LEVELS = ["easy", "steady", "quick"];

export const hasOwnScreen = (device) => ["phone", "usb"].includes(device?.kind);

// What is told of any seat: whose it is, on what they play, and its bot's two buttons.
export class Seat {
  #bot;
  #noBot;
  #level = null;
  #isAway = false;
  #endsTheGame = false;

  // `askFirst` is given what ends the game, to do if the host agrees.
  constructor(seat, link, askFirst, template = "#further-seat") {
    this.seat = seat;
    this.element = document.querySelector(template).content.firstElementChild.cloneNode(true);
    this.element.dataset.seat = seat;

    const seatBot = (level) => link.send({ type: "bot", seat, level });
    this.#bot = this.element.querySelector(".bot");
    this.#bot.onclick = () => seatBot(LEVELS[(LEVELS.indexOf(this.#level) + 1) % LEVELS.length]);
    this.#noBot = this.element.querySelector(".no-bot");
    this.#noBot.onclick = () => (this.#endsTheGame ? askFirst(() => seatBot(null)) : seatBot(null));
  }

  showName(name) {
    const heading = this.element.querySelector("h2, h4");
    heading.translate = !name;
    if (!name) return label(heading, "Seat {seat}", { seat: this.seat });
    heading.removeAttribute("aria-label");
    setText(heading, `${this.seat} · ${name}`);
  }

  // `device` is the phone, USB pad, gamepad or group of keys that has this seat, if any has.
  showDevice(device) {
    this.#isAway = Boolean(device?.is_away);
    setText(this.element.querySelector(".device"), device ? deviceLabel(device) : "");
    this.element.classList.toggle("has-device", Boolean(device));
    this.element.classList.toggle("has-gamepad", device?.kind === "gamepad");
    this.element.classList.toggle("is-away", this.#isAway);
  }

  // The occupant is "player", a bot's level, or undefined for an empty seat.
  showOccupant(occupant, phase, isLastRival) {
    const level = occupant === "player" ? null : (occupant ?? null);
    this.#level = level;
    this.element.dataset.occupant = level ? "bot" : (occupant ?? "nobody");
    const inGame = isInGame(phase);
    this.element.classList.toggle("in-game", inGame);
    // A person gives up a seat with the pad's own buttons, never by a stray click here.
    const isAtThePad = occupant === "player" && !this.#isAway;
    this.#endsTheGame = inGame && isLastRival;
    this.#bot.hidden = isAtThePad || (inGame && !occupant) || !takesBots(phase);
    this.#noBot.hidden = !level || !takesBots(phase);
    describe(this.#bot, botLabels(this.seat, level));
    describe(this.#noBot, removalLabels(this.seat, inGame, isLastRival));
  }
}

export class Pad extends Seat {
  constructor(seat, link, controls, askFirst) {
    super(seat, link, askFirst, "#pad");
    const canvas = this.element.querySelector("canvas");
    canvas.setAttribute("aria-label", `Seat ${seat} screen`);
    this.screen = new Screen(canvas, WHITE);

    for (const button of this.element.querySelectorAll("button[name]")) {
      button.dataset.control = `${seat} ${button.name}`;
      button.setAttribute("aria-label", `Seat ${seat} ${button.name}`);
    }

    this.nameField = new NameField(this.element.querySelector(".name-field"), seat, link, controls);
    this.choices = new Choices(this.element, seat, link);
  }

  // A phone or a USB pad has its own buttons, so the panel's labels are not true of these.
  showPanel(panel, device, hidesPresses) {
    showScreenWords(this.element, panel);
    const labels = hasOwnScreen(device) ? undefined : panel;
    const names = { left: _("Left"), depot: _("Depot"), right: _("Right"), roll: _("Roll") };
    for (const button of this.element.querySelectorAll("button[name]")) {
      const name = names[button.name];
      // While its own pad is away, a seat may be taken over from here.
      showLabel(button, labels?.[button.name] ?? (!labels && device?.is_away ? { words: name } : null), name);
    }
    this.choices.show(device || hidesPresses ? [] : (panel?.choices ?? []));
  }
}

function deviceLabel({ kind, number, is_away }) {
  if (kind === "phone") return is_away ? _("phone away") : _("phone");
  if (kind === "keys") return _("keyboard");
  if (kind === "usb") return is_away ? _("USB pad away") : _("USB pad");
  return is_away ? _("gamepad away") : _("gamepad {gamepad}", { gamepad: number });
}

// These two give a button's text, its accessible name, which is English, and its tooltip.
function botLabels(seat, level) {
  if (!level) return [_("+ bot"), `Add a bot at seat ${seat}`, _("Add a bot")];
  const text = { easy: _("Easy bot"), steady: _("Steady bot"), quick: _("Quick bot") }[level] ?? _("Bot");
  return [`${text}\u00a0↻`, `Change the level of the ${level} bot at seat ${seat}`, _("Change the bot’s level")];
}

function removalLabels(seat, inGame, isLastRival) {
  const name = `Remove the bot from seat ${seat}`;
  if (!inGame) return ["×", name, _("Remove the bot")];
  if (isLastRival) {
    const tooltip = _("Remove the bot: the game ends, and is not scored");
    return [_("× end game"), `${name}: the game ends, and is not scored`, tooltip];
  }
  return [
    _("× drop out"),
    `${name}: the seat drops out of this game`,
    _("Remove the bot: the seat drops out of this game"),
  ];
}

function describe(button, [text, name, tooltip]) {
  button.textContent = text;
  button.setAttribute("aria-label", name);
  button.title = tooltip;
}
