// The WebSocket to the table, which comes back by itself. messages.py has the protocol.

const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 2000;

export class Link {
  #socket;
  #listeners;
  #retryMs = FIRST_RETRY_MS;
  #early = []; // sent while the page was still opening, so that an eager first tap counts

  constructor(listeners) {
    this.#listeners = listeners;
    this.#connect();
  }

  // A press made while the link is down is dropped: it would land in another moment of the game.
  send(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
    else this.#early?.push(message);
  }

  #connect() {
    const url = new URL("link", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#socket = new WebSocket(url);
    this.#socket.onopen = () => {
      for (const message of this.#early ?? []) this.send(message);
      this.#early = null;
    };
    this.#socket.onmessage = ({ data }) => {
      this.#retryMs = FIRST_RETRY_MS;
      this.send({ type: "seen" });
      this.#listeners.onUpdate(JSON.parse(data));
    };
    this.#socket.onclose = () => {
      this.#early = null;
      this.#listeners.onLost();
      setTimeout(() => this.#connect(), this.#retryMs);
      this.#retryMs = Math.min(2 * this.#retryMs, SLOWEST_RETRY_MS);
    };
  }
}
