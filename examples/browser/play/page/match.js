// A match on the screen: the browser table in a frame, with the worker in place of its socket.

import { language, say } from "./form.js";
import { Problem } from "./problem.js";
import * as python from "./python.js";
import * as saves from "./saves.js";
import { $, make } from "./table/dom.js";

let current = null; // The open match: its save's key, and its table once the frame has loaded.

function keep(key, save) {
  if (!saves.isTaken(key)) saves.write(key, save);
  else if (key === current?.key) current.leave(new Problem(hasEnded(key) ? "save_ended" : "other_tab"));
  $("#unsaved").textContent = saves.isUnsaved(key) ? say("not_stored", {}, save.language) : "";
}

const hasEnded = (key) => saves.read(key)?.is_over ?? true;

// Saves a new match, and returns its key. Only matches that are over make way for it.
export function addMatch(save) {
  for (const old of saves.all()) if (old.is_over === true) saves.remove(old.key);
  const key = saves.newKey();
  keep(key, save);
  return key;
}

// Calls `onLeave` if the player leaves the match, or with a problem if it cannot go on.
export function openMatch(key, onLeave) {
  const match = { key };
  match.leave = (problem) => {
    if (current !== match) return;
    closeMatch();
    onLeave(problem);
  };
  current = match;
  show(match).catch(match.leave);
}

async function show(match) {
  const { key, leave } = match;
  const save = saves.claim(key);
  if (save === null) throw new Problem("save_missing");
  if (typeof save.table !== "string") throw new Problem("save_damaged");
  save.language = Object.hasOwn(PROMPTS, save.language) ? save.language : language();

  // The table remembers by its frame's name whether the rules have been read in this match.
  const frame = document.importNode($("#frame").content.firstElementChild);
  Object.assign(frame, { name: key, title: say("game", {}, save.language) });
  $("#table").replaceChildren(frame);
  await new Promise((resolve) => (frame.onload = resolve));
  if (!frame.contentWindow.openTable) throw new Problem("not_loaded");
  match.table = frame.contentWindow.openTable((text) => python.call("hear", text).catch(leave));

  const lesson = String(save.lesson ?? "");
  const { seconds, problem } = await python.call("open", key, save.table, save.language, lesson);
  if (problem) throw new Problem(problem);
  if (current !== match) return;
  match.timer = setInterval(() => python.call("tick").catch(leave), 1000 * seconds);
  frame.contentDocument.querySelector("#header").prepend(backButton(leave, save.language));
  document.title = save.title;
  frame.focus();
  // Its new time tells other tabs that it is now played here.
  keep(key, { ...saves.read(key), language: save.language });
}

export function closeMatch() {
  clearInterval(current?.timer);
  current = null;
  $("#table").replaceChildren();
}

function backButton(leave, language) {
  const button = Object.assign(make("button", "", "←"), { id: "back", onclick: () => leave() });
  button.title = button.ariaLabel = say("back", {}, language);
  return button;
}

python.on("screen", ({ key, screen }) => {
  if (key === current?.key) current.table?.receive(screen);
});

// A move may be saved just after its match has left the screen.
python.on("save", ({ key, save }) => keep(key, save));
