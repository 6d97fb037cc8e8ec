// The dialog with the QR code that every phone scans.

import { invitation, shutOut } from "./invitations.js";

const part = (selector) => document.querySelector(selector);
const addressList = part("#address");
let wasInviting;

export function setUpInvitations() {
  part("#open-devices").addEventListener("click", () => load("GET"));
  for (const button of document.querySelectorAll(".invite")) button.addEventListener("click", () => load("POST"));
  addressList.onchange = () => load("POST", addressList.value);
  part("#stop-inviting").onclick = shutOut;
}

// Another page may invite phones or shut them out, and the network may go.
export function showInviting(isInviting) {
  if (isInviting !== wasInviting && part("#ready").closest("dialog").open) load("GET");
  wasInviting = isInviting;
}

async function load(method, chosen) {
  const { lan, can_stop, addresses = {}, address, url, qr, trouble } = await invitation(method, chosen);
  addressList.replaceChildren(...Object.entries(addresses).map(([at, adapter]) => new Option(`${at} (${adapter})`, at)));
  addressList.value = address;
  if (url) {
    part("#code img").src = qr;
    Object.assign(part("#code a"), { href: url, textContent: url });
  }
  Object.assign(part("#no-code"), { textContent: trouble, hidden: !trouble });
  part("#ready").hidden = !url;
  part("#invite-here").hidden = Boolean(url);
  part("#stop-inviting").hidden = !(lan && can_stop);
}
