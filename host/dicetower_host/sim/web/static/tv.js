// Shows the room's TV in a canvas, and plays its sound. tv.py has the protocol.

import { Link } from "./link.js";
import { Speaker } from "./speaker.js";

export class Tv {
  #context;
  #colours; // by index, as a pixel's four bytes
  #link;
  #speaker;

  // `onSound` is called once the browser allows sound.
  constructor(canvas, onSound = () => {}) {
    this.#context = canvas.getContext("2d");
    this.#link = new Link(() => "stage", { onUpdate: (update) => this.#show(update), onLost() {} });
    this.#speaker = new Speaker(() => {
      this.#link.send({ type: "listening" });
      onSound();
    });
    // Nothing is drawn for a tab that nobody can see.
    const follow = () => (document.hidden ? this.#link.close() : this.#link.reopen());
    document.addEventListener("visibilitychange", follow);
    if (document.hidden) follow();
  }

  #show({ palette, boxes, sound }) {
    if (palette && this.#speaker.isAllowed) this.#link.send({ type: "listening" }); // It has connected again.
    if (sound) this.#speaker.play(bytesOf(sound));
    if (palette) this.#colours = coloursOf(bytesOf(palette));
    for (const [x, y, width, height, indexes] of boxes) {
      const [image, text] = [new ImageData(width, height), atob(indexes)];
      const pixels = new Uint32Array(image.data.buffer);
      for (let at = 0; at < pixels.length; at++) pixels[at] = this.#colours[text.charCodeAt(at)];
      this.#context.putImageData(image, x, y);
    }
  }
}

const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

function coloursOf(palette) {
  const bytes = new Uint8Array(4 * 256).fill(255);
  for (let index = 0; index < 256; index++) bytes.set(palette.subarray(3 * index, 3 * index + 3), 4 * index);
  return new Uint32Array(bytes.buffer);
}
