// Asks the server about the phones. invitations.py has the routes.

import { _ } from "./words.js";

// Returns its answer, with `trouble`: why there is no code, if there is none.
export async function invitation(method, address = "") {
  try {
    const answer = await (await fetch(`invitations?address=${address}`, { method })).json();
    return { ...answer, trouble: answer.url ? "" : trouble(answer) };
  } catch {
    return { trouble: _("The table is not answering. Is dicetower-sim running?") };
  }
}

// Its button takes the place of the one that invites, so a double click would undo itself.
export const shutOut = ({ detail }) => detail < 2 && invitation("DELETE");

function trouble({ problem, lan, port }) {
  if (problem === "no-network") {
    return _("This computer is on no network. Join the phones’ Wi-Fi, or one phone’s hotspot, then try again.");
  }
  if (problem === "port-taken") {
    return _("Another program has port {port} on the network. Close it, or start the simulator with another --port.", { port });
  }
  if (problem) return _("This computer will not open port {port}. Let Python through the firewall, then try again.", { port });
  if (lan) return _("The table is switched off. Start turns it on.");
  return _("The table is closed to the network until you invite phones.");
}
