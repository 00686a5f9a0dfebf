// The way from the page to its table, whatever carries the messages.

import { redraw } from "./dom.js";

let transport;

export function connect(newTransport) {
  transport = newTransport;
}

export function send(message) {
  transport(JSON.stringify(message));
}

export function showProblem(text) {
  redraw("#problem", text, () => (text ? [text] : []));
}
