// Gives the window to the pads on show. It tries each arrangement, and takes the one with the
// largest pads. The tower's band lies between the rows of pads, or above them:
//
//     2  3  4        band         band        1
//      band          3  4         1  2       band
//     1  6  5        2  5                     2
//                    1  6
//
// Seats always go clockwise, as dice are passed. A dot is one pixel of a screen, in CSS pixels.

import { wholePixels } from "./dots.js";

const TARGET = 44; // the smallest thing that a finger is asked to hit
const GAP = 6; // between the parts of a pad, and round its edge
const BEZEL = 3;
const SMALLEST_DOT = 1.25; // Below this a pad cannot be read, so the page scrolls.
const DOT_STEP = 0.05;
const COMPACT = 980; // Below this width the tools have no room for their names.
const NARROW = 640; // Below this width the hint needs a row of its own.

const table = document.querySelector("#table");
const tv = document.querySelector("#tv");
let seatsOnShow = [];

export function fitToWindow() {
  addEventListener("resize", layOut);
  followDisplay();
}

// Dragging the window to another monitor can change the size of a pixel and nothing else.
function followDisplay() {
  const refit = () => {
    layOut();
    followDisplay();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", refit, { once: true });
}

export function showSeats(seats) {
  if (seats.join() === seatsOnShow.join()) return;
  seatsOnShow = seats;
  layOut();
}

export function showTv(isShown) {
  if (isShown === !tv.hidden) return;
  tv.hidden = !isShown;
  layOut();
}

export function layOut() {
  const width = Math.max(320, table.clientWidth);
  const scale = clamp(1, Math.min(width / 1280, innerHeight / 700), 2);
  const space = clamp(8, Math.min(width, innerHeight) / 84, 24);
  const towerRoom = clamp(1, Math.min(width / (tv.hidden ? 460 : 900), innerHeight / 310), 2.25 * scale);
  const towerDot = wholePixels(towerRoom);
  const isNarrow = width < NARROW;
  const towerHeight = Math.max(64 * towerDot + 18, 2 * TARGET + GAP);
  const tvRoom = Math.min((isNarrow ? width - 2 * space : width / 2) / 640, (0.56 * innerHeight) / 360);
  const tvDot = tv.hidden ? 0 : wholePixels(tvRoom);
  const stacked = towerHeight + 140 + (tvDot && 360 * tvDot + space);
  const band = isNarrow ? stacked : Math.max(towerHeight + (tvDot && 110), 360 * tvDot);

  let height = innerHeight;
  let best;
  while (!(best = bestFit(width, height - band, space))) height += 100;

  const { rows, isWide, dot, size } = best;
  const bandRow = rows.length % 2 ? 0 : rows.length / 2;
  const tracks = rows.map(() => "1fr");
  tracks.splice(bandRow, 0, `${band}px`);
  document.documentElement.style.fontSize = `${16 * scale}px`;
  table.style.gridTemplateRows = tracks.join(" ");
  table.querySelector("#band").style.gridRow = bandRow + 1;
  placeSeats(rows, bandRow);
  table.classList.toggle("compact", width < COMPACT);
  table.classList.toggle("has-tv", !tv.hidden);
  table.classList.toggle("narrow", isNarrow);
  table.classList.toggle("wide-pads", isWide);
  table.classList.toggle("scrolls", height > innerHeight);
  table.classList.toggle("soft-dots", isSoft(dot));
  table.classList.toggle("soft-tv", tvDot * devicePixelRatio < 1);
  table.classList.toggle("soft-tower", isSoft(towerDot));
  const lengths = { height, space, dot, "tower-dot": towerDot, "tv-dot": tvDot, ...size };
  for (const [name, px] of Object.entries(lengths)) table.style.setProperty(`--${name}`, `${px}px`);
}

// Each pad spans two of the grid's columns, so that a shorter row can be centred.
function placeSeats(rows, bandRow) {
  const columns = longest(rows);
  table.style.gridTemplateColumns = `repeat(${2 * columns}, minmax(0, 1fr))`;
  for (const element of table.querySelectorAll(".seat")) {
    const seat = Number(element.dataset.seat);
    const y = rows.findIndex((row) => row.includes(seat));
    element.hidden = y < 0;
    if (y < 0) continue;
    const x = columns - rows[y].length + 2 * rows[y].indexOf(seat);
    element.style.gridArea = `${y + (y < bandRow ? 1 : 2)} / ${x + 1} / span 1 / span 2`;
  }
}

// Returns undefined if no arrangement is large enough to read. Large screens count most, and
// then large pads.
function bestFit(width, height, space) {
  const fits = arrangements(seatsOnShow).flatMap((rows) => {
    const cellWidth = (width - space) / longest(rows) - space;
    const cellHeight = (height - 2 * space) / rows.length - space;
    return [false, true].map((isWide) => ({ rows, isWide, ...fitPad(cellWidth, cellHeight, isWide) }));
  });
  const score = ({ dot, size }) => dot * Math.sqrt(size["pad-width"] * size["pad-height"]);
  return fits.filter(({ dot }) => dot).sort((a, b) => score(b) - score(a))[0];
}

// Returns the ways to lay the seats out clockwise, each as a list of rows.
function arrangements(seats) {
  const half = Math.ceil(seats.length / 2);
  const ways = [[seats], seats.map((seat) => [seat])];
  if (seats.length > 2) {
    const [first, ...others] = seats;
    ways.push([others.slice(0, half), [first, ...others.slice(half).reverse()]]);
    const [left, right] = [seats.slice(0, half).reverse(), seats.slice(half)];
    ways.push(left.map((seat, y) => [seat, right[y]].filter(Boolean)));
  }
  return ways;
}

// Returns the largest pad for a cell. A tall pad has Roll under its other buttons, and a wide one
// has it at their side. Spare room goes to the buttons, up to a limit.
function fitPad(cellWidth, cellHeight, isWide) {
  for (let room = cellWidth / 128; room >= SMALLEST_DOT; room -= DOT_STEP) {
    const dot = wholePixels(room);
    const row = Math.max(TARGET, 8 + 13 * dot);
    const glassWidth = 128 * dot + 2 * BEZEL;
    const width = glassWidth + 2 * GAP + (isWide ? GAP + Math.max(80, 34 * dot) : 0);
    const height = 64 * dot + 2 * BEZEL + row + (isWide ? 1 : 2) * (GAP + row) + GAP + 2;
    if (width > cellWidth || height > cellHeight) continue;
    const padWidth = Math.min(cellWidth, (isWide ? 1.4 : 1.25) * width);
    const padHeight = Math.min(cellHeight, 1.9 * height);
    return { dot, size: { row, "pad-width": padWidth, "pad-height": padHeight } };
  }
  return {};
}

// Small dots of uneven size would break up the letters, so they are smoothed.
const isSoft = (dot) => dot * devicePixelRatio < 2;
const longest = (rows) => Math.max(...rows.map((row) => row.length));
const clamp = (least, value, most) => Math.max(least, Math.min(value, most));
