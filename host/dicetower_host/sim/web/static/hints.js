// What to tell the table in each phase. `pointsAt` names the button that is wanted next.

const hint = (title, text, pointsAt) => ({ title, text, pointsAt });

export const OFFLINE = hint("Reconnecting…", "The table is not answering. Is dicetower-sim running?");

const HINTS = {
  off: hint("Switched off", "Press Start to turn the table on.", "start"),
  throw: hint("The yellow die", "It picks this round’s lucky charm."),
  countdown: hint("Get ready", "Learn the three charms along the bottom of your screen."),
  race: hint("Roll, roll, roll!", "See a match? Press the button under that charm."),
  stop: hint("Stop!", "Someone is out of dice."),
  last_rolls: hint("Three last rolls", "Just press Roll. Only the lucky charm counts now.", "roll"),
  award: hint("Cards are won", "Everyone who is out of dice wins a card."),
  result: hint("Game over", "Start plays a rematch. Roll goes back to the lobby.", "start"),
  paused: hint("Paused", "Press Start to carry on.", "start"),
};

export function hintFor(phase, seats) {
  if (phase === "lobby") return lobbyHint(Object.values(seats));
  return HINTS[phase] ?? hint("Follow the screens", "The tower and your pad show what to do.");
}

function lobbyHint(occupants) {
  if (occupants.length === 0) {
    return hint("Take a seat", "Press Roll on any pad to join. Two to six can play.", "join");
  }
  if (!occupants.includes("player")) {
    return hint("Only bots so far", "Press Roll on a free pad to join them.", "join");
  }
  if (occupants.length === 1) {
    return hint("You’re in!", "Press Start to race a bot, or let friends join with Roll.", "start");
  }
  return hint(`${occupants.length} at the table`, "Press Start when everyone is in.", "start");
}
