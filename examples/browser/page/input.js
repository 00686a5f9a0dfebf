// Buttons, the keyboard and the focus.
//
// A press often puts a new button under the finger or the focus, and a double press would then
// make a second move. So buttons are ignored for a moment after each press, and after a new
// question or result appears. Meanwhile the body has the class "settling".

import { $, make } from "./dom.js";

export const DOUBLE_PRESS = 500; // Milliseconds.

let settled;
let usingKeyboard = false;

export function settle(milliseconds = DOUBLE_PRESS) {
  document.body.classList.add("settling");
  clearTimeout(settled);
  settled = setTimeout(() => document.body.classList.remove("settling"), milliseconds);
}

// A press of this button does not start a wait, so that another can follow at once.
export function quickButton(className, text, action) {
  const onclick = (event) => {
    if (!document.body.classList.contains("settling")) action(event);
  };
  return Object.assign(make("button", `${className} guarded`, text), { onclick });
}

export function button(className, text, action) {
  return quickButton(className, text, () => {
    settle();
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
