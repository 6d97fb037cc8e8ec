// A pad's choices, such as the games or the menu's items, as a list that opens over that pad.

import { element } from "./labels.js";
import { pictureOf } from "./panel.js";
import { _, setText } from "./words.js";

export class Choices {
  #opener;
  #list;
  #choose;
  #shown;

  constructor(pad, seat, link) {
    this.#opener = pad.querySelector(".choose");
    this.#list = pad.querySelector(".choices");
    this.#opener.setAttribute("aria-label", `Choices for seat ${seat}`);
    this.#list.setAttribute("aria-label", `List for seat ${seat}`);
    this.#opener.onclick = () => this.#open(this.#list.hidden);
    this.#choose = (group, words) => link.send({ type: "choose", seat, group, words });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#open(false));
  }

  show(choices) {
    setText(this.#opener, _("Choose"));
    const shown = JSON.stringify(choices, ["group", "words", "detail", "is_current", "warning", "is_locked"]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#opener.hidden = choices.length === 0;
    if (choices.length === 0) this.#open(false);
    const parts = choices.flatMap((choice, index) => {
      const beginsGroup = choice.group && choice.group !== choices[index - 1]?.group;
      return [...(beginsGroup ? [element("h3", choice.group)] : []), this.#button(choice)];
    });
    const focused = this.#list.querySelector(":focus")?.textContent;
    this.#list.replaceChildren(...parts);
    if (focused) (parts.find((part) => part.textContent === focused) ?? this.#opener).focus();
  }

  #button({ group, words, detail, is_current, picture, warning, is_locked }) {
    const button = element("button", words);
    button.append(" ", element("small", detail));
    if (picture) button.prepend(pictureOf(picture));
    if (warning) button.append(" ", element("small", warning));
    button.setAttribute("aria-disabled", Boolean(is_locked));
    button.setAttribute("aria-current", is_current);
    button.onclick = () => {
      if (isNaN(words)) this.#open(false); // A number may be only one half of a bid.
      this.#choose(group, words);
    };
    return button;
  }

  #open(isOpen) {
    if (this.#list.contains(document.activeElement)) this.#opener.focus();
    this.#list.hidden = !isOpen;
    this.#opener.setAttribute("aria-expanded", isOpen);
    // The list hides the pad's buttons, so Tab must not reach them.
    for (const button of this.#list.parentNode.querySelectorAll("[data-control]")) button.inert = isOpen;
  }
}
