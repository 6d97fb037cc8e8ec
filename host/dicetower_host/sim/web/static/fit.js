// Sizes the table to the window, through two lengths that the style sheets build on.
//
// --u is one pixel of the design, and scales freely. --dot is one pixel of a screen: at most 2u,
// and a whole number of the display's own pixels, so that every dot is the same size.

// The least room that the ring of pads needs, in u: a wide ring, or a taller and narrower one.
const SHAPES = [
  [1360, 640],
  [1270, 716],
];
const SMALLEST_RING = 0.7; // below this the text is too small, so the pads stack and scroll

export function fitToWindow() {
  fit();
  addEventListener("resize", fit);
  followDisplay();
}

// Dragging the window to another monitor can change the size of a pixel and nothing else.
function followDisplay() {
  const refit = () => {
    fit();
    followDisplay();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", refit, { once: true });
}

export function fit() {
  const width = innerWidth - parseFloat(getComputedStyle(document.body).paddingRight); // the workbench
  const ring = Math.max(...SHAPES.map(([w, h]) => Math.min(width / w, innerHeight / h)));
  const stacked = ring < SMALLEST_RING;
  const u = stacked ? 1 : ring;
  const room = 2 * u * devicePixelRatio;
  // Rounding 1.9 down to 1 would leave a screen too small to play on.
  const whole = room >= 2;
  const root = document.documentElement;
  root.style.setProperty("--u", `${u}px`);
  root.style.setProperty("--dot", `${(whole ? Math.floor(room) : room) / devicePixelRatio}px`);
  root.classList.toggle("stacked", stacked);
  root.classList.toggle("soft-dots", !whole);
}
