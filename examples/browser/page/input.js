// Buttons, the keyboard and the focus.
//
// A press often puts a new button under the finger or the focus, and a double press would then
// make a second move. So buttons are ignored for a moment after each press, and after a new
// question or result appears. Meanwhile the body has the class "settling". A busy device handles
// events late, so a press is judged by its own time, against the body's data-settles-at.

import { $, make } from "./dom.js";

export const DOUBLE_PRESS = 500; // Milliseconds.

let settled;
let usingKeyboard = false;

export function settle(milliseconds = DOUBLE_PRESS, from = performance.now()) {
  const left = from + milliseconds - performance.now();
  document.body.dataset.settlesAt = from + milliseconds;
  document.body.classList.toggle("settling", left > 0);
  clearTimeout(settled);
  settled = setTimeout(() => document.body.classList.remove("settling"), left);
}

// A press of this button does not start a wait, so that another can follow at once.
export function quickButton(className, text, action) {
  const onclick = (event) => {
    if (event.timeStamp >= (document.body.dataset.settlesAt ?? 0)) action(event);
  };
  return Object.assign(make("button", `${className} guarded`, text), { onclick });
}

export function button(className, text, action) {
  return quickButton(className, text, (event) => {
    settle(DOUBLE_PRESS, event.timeStamp);
    action();
  });
}

function usableButtons(selector) {
  const buttons = [...document.querySelectorAll(selector)];
  return buttons.filter((node) => !node.closest("[hidden], [inert]"));
}

// Looking for pairs starts in your hand, and not on the button that says that you have none.
function firstButton() {
  return usableButtons("[data-task=lay] #mine button")[0] ?? usableButtons("#main button")[0];
}

// A move removes the button that made it. So the focus waits on the prompt, and goes on to the
// next thing that there is to press.
export function keepFocus(preferred = null) {
  const focused = document.activeElement;
  const isResting = focused.matches("body, #prompt, [hidden], [hidden] *, [inert] *");
  if (usingKeyboard && isResting) {
    (preferred ?? firstButton() ?? $("#prompt")).focus();
  }
}

// Tab and Enter work as on any page. The arrow keys also move between the buttons.
function onKey(event) {
  usingKeyboard = true;
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (!step || event.altKey) return;
  const buttons = [...usableButtons("#main button"), ...usableButtons("#notices button")];
  const from = buttons.indexOf(document.activeElement);
  const next = from < 0 ? (firstButton() ?? buttons[0]) : buttons.at((from + step) % buttons.length);
  next?.focus();
}

export function listenToKeyboard() {
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", () => (usingKeyboard = false));
}
