// Dots look best as a whole number of the display's pixels, unless that wastes too much room.

export function wholePixels(room) {
  const whole = Math.floor(room * devicePixelRatio) / devicePixelRatio;
  return whole >= 0.86 * room ? whole : room;
}
