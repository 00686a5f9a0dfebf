// Draws what the table sends, and sends back what is pressed. The page holds no rules.

import { setFaces } from "./cards.js";
import { connect, send, showProblem } from "./connection.js";
import { $, markScrolling, setLanguage, words } from "./dom.js";
import { showHelp } from "./help.js";
import { keepFocus, listenToKeyboard } from "./input.js";
import { refusePair } from "./laying.js";
import { MARKUP } from "./markup.js";
import { showPlay } from "./play.js";
import { roundName, showResult } from "./result.js";
import { showNotices, showSeats } from "./seats.js";
import { fitWords } from "./words.js";

let screen; // The latest that the table sent.

function fit() {
  fitWords();
  markScrolling();
}

function refresh() {
  document.title = $("#game").textContent = words("game");
  document.body.dataset.turn = screen.view.turn?.id ?? "over";
  $("#variant").textContent = screen.variant;
  $("#round").textContent = roundName(screen.scoreboard);
  $("#table").hidden = false;
  showNotices(screen);
  showSeats(screen);
  showResult(screen, refresh);
  const helpIsOpen = showHelp(screen, refresh);
  $("#result").inert = helpIsOpen;
  $("#table").inert = helpIsOpen || !$("#result").hidden;
  showPlay(screen);
  fit();
  keepFocus();
}

function show(message) {
  screen = message;
  if (screen.prompts) setLanguage(screen.language, screen.prompts); // A connection's first screen.
  setFaces(screen);
  showProblem(screen.save_failed ? words("not_saved") : "");
  refresh();
}

function refuse(error) {
  if (error.code === "not_a_pair" && screen.task === "lay") refusePair(screen, error);
  else showProblem(error.message);
}

function receive(message) {
  if (message.error) refuse(message.error);
  if (message.view) show(message);
}

// Adds a table to the page. `transport` is called with the text of each message for room.py, and
// each message from there is to be passed to `receive`.
export function openTable(transport) {
  document.body.insertAdjacentHTML("beforeend", MARKUP);
  connect(transport);
  listenToKeyboard();
  // Looking for pairs takes time, and many taps that are not yet a move.
  for (const sign of ["click", "keydown", "pointercancel"]) {
    addEventListener(sign, () => screen?.task && send({ type: "here" }));
  }
  new ResizeObserver(fit).observe($("#main"));
  $("#main").addEventListener("scroll", markScrolling, { capture: true });
  return { receive, showProblem };
}
