// Plays the samples that the room's mixer makes, one chunk after another.

const RATE = 48_000; // as in synthesis.py
const LEAD_SECONDS = 0.05; // A chunk may come this late and leave no gap.
const MOST_LAG_SECONDS = 0.3;
const SUSPEND_AFTER_MS = 30_000; // a running audio context keeps a laptop busy, even in silence

export class Speaker {
  isAllowed = false;
  #audio;
  #endsAt = 0;
  #suspendTimer;

  // Browsers allow sound only after a gesture, though some count the click that led to the page.
  constructor(onAllowed) {
    const ask = async () => {
      if (this.isAllowed || !window.AudioContext) return;
      this.#audio ??= new AudioContext({ sampleRate: RATE, latencyHint: "interactive" });
      await this.#audio.resume();
      if (this.isAllowed) return;
      this.isAllowed = true;
      this.#suspendLater();
      onAllowed();
    };
    for (const type of ["pointerup", "touchend", "keyup"]) addEventListener(type, () => setTimeout(ask));
    ask();
  }

  play(bytes) {
    const [audio, samples] = [this.#audio, new Int16Array(bytes.buffer)];
    audio.resume();
    this.#suspendLater();
    if (this.#endsAt > audio.currentTime + MOST_LAG_SECONDS) return;
    const buffer = audio.createBuffer(2, samples.length / 2, RATE);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let at = 0; at < channel.length; at++) channel[at] = samples[2 * at + side] / 32768;
    }
    // A chunk that began between two samples would click.
    if (this.#endsAt < audio.currentTime) this.#endsAt = Math.ceil((audio.currentTime + LEAD_SECONDS) * RATE) / RATE;
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start(this.#endsAt);
    this.#endsAt += buffer.duration;
  }

  #suspendLater() {
    clearTimeout(this.#suspendTimer);
    this.#suspendTimer = setTimeout(() => this.#audio.suspend(), SUSPEND_AFTER_MS);
  }
}
