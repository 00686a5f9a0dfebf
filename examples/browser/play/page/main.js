// The page shows either the form or a match.
//
// The history entry's state holds the key of the open match. So a reload brings it back, and an
// address that is copied has no match in it.

import { isNewAddress, readAddress, rememberForm, writeAddress } from "./address.js";
import { form, say, settings, translate } from "./form.js";
import { clearList, showList } from "./list.js";
import { addMatch, closeMatch, openMatch } from "./match.js";
import { Problem, Refusal } from "./problem.js";
import * as python from "./python.js";
import * as saves from "./saves.js";
import { $, make } from "./table/dom.js";

const TYPING_PAUSE = 300; // Milliseconds without a change, after which the list is read.
const LONG_LINK = 2000; // Characters, past which some classroom tools cut a link short.

let typing = null; // The timer that was last set, if the form has been changed since it was shown.
let pendingProblem = null; // To show once the form is back.

function sentence(error) {
  if (error instanceof Problem) return say(error.message);
  if (error instanceof Refusal) return error.message;
  console.error(error);
  return say("failed");
}

function report(error) {
  $("#problem").textContent = sentence(error);
  scrollTo(0, 0);
}

function answer(text, className = "") {
  Object.assign($("#answer"), { textContent: text, className });
  $("#link").hidden = true;
}

// Moving between the form and a match

async function route() {
  const key = history.state?.match;
  stopTyping();
  closeMatch();
  answer("");
  $("#sheet").replaceChildren();
  $("#problem").textContent = pendingProblem ? sentence(pendingProblem) : "";
  pendingProblem = null;
  if (isNewAddress()) await openAddress();
  form.hidden = Boolean(key);
  $("#footer").hidden = false;
  translate();
  document.title = say("game");
  showMatches();
  scrollTo(0, 0);
  if (key) {
    await python.ready;
    if (key !== history.state?.match) return;
    $("#footer").hidden = true;
    openMatch(key, leaveMatch);
  } else {
    await readList();
  }
}

async function openAddress() {
  clearList();
  $("#rules").open = $("#words").open = true;
  try {
    await readAddress();
    // A child who opens a link needs only a name, and no answers.
    if (location.hash) $("#rules").open = $("#words").open = false;
  } catch (error) {
    report(error);
  }
}

function enterMatch(key) {
  history.pushState({ ...history.state, match: key }, "");
  route().catch(report);
}

// The entry before a match's is always the form's.
function leaveMatch(problem) {
  pendingProblem = problem;
  history.back();
}

function showMatches() {
  const inProgress = saves.all().filter((save) => save.is_over !== true);
  const rows = inProgress.map(matchRow);
  $("#matches ul").replaceChildren(...rows);
  $("#matches").hidden = rows.length === 0;
  if (!saves.anyUnsaved()) $("#unsaved").textContent = "";
}

function matchRow({ key, title, time }) {
  const button = (className, label, onclick) =>
    Object.assign(make("button", className, say(label)), { type: "button", onclick });
  const style = { dateStyle: "medium", timeStyle: "short" };
  const isWhole = typeof title === "string" && typeof time === "number";
  const name = isWhole ? title : say("saved_match");
  const date = isWhole ? new Date(time).toLocaleString(document.documentElement.lang, style) : "";
  return make(
    "li",
    "",
    make("p", "", make("b", "", name), make("small", "", date)),
    button("carry-on", "carry_on", () => enterMatch(key)),
    button("discard", "discard", () => {
      if (confirm(say("confirm_discard", { title: name }))) saves.remove(key);
      showMatches();
    }),
  );
}

// The form's changes and buttons

// Python gets the settings as they are once it is ready, which may be a while after the call.
async function ask(method, ...args) {
  await python.ready;
  return python.call(method, JSON.stringify(settings()), ...args);
}

// The same, but it throws if Python refuses the settings.
async function demand(method, ...args) {
  const reply = await ask(method, ...args);
  if (reply.refusal) throw new Refusal(reply.refusal);
  return reply;
}

async function readList() {
  const list = await ask("read_list");
  if (form.hidden) return;
  showList(list);
  if (list.refusal && !$("#words").open) showQuestion(); // The list has come with a link.
}

function showQuestion() {
  $("#words").open = true;
  $("#verdict").scrollIntoView();
}

// A list that is too long for a link can still be played. "Copy link" says what is wrong.
function keepSettings() {
  rememberForm();
  return writeAddress(ask("link")).catch(() => {});
}

function stopTyping() {
  clearTimeout(typing);
  typing = null;
}

function changed({ target }) {
  answer("");
  if (!target.name) return;
  $("#problem").textContent = "";
  $("#sheet").replaceChildren();
  translate();
  showMatches();
  stopTyping();
  typing = setTimeout(() => {
    readList().catch(report);
    keepSettings();
  }, TYPING_PAUSE);
}

// Returns a button's handler, which does one thing at a time and shows what went wrong.
function action(work) {
  return async (event) => {
    event.preventDefault();
    if ($("#actions").ariaBusy === "true") return;
    $("#actions").ariaBusy = "true";
    answer("");
    await work().catch((error) => {
      answer(sentence(error), "refusal");
      if (error.message === $("#verdict .refusal")?.textContent) showQuestion();
    });
    $("#actions").ariaBusy = "false";
  };
}

async function play() {
  await python.ready; // The name may be typed while Python starts.
  const { save } = await demand("deal", $("#name").value);
  if (typing) await keepSettings();
  enterMatch(addMatch(save));
}

async function printSheet() {
  const { sheet, warning } = await demand("sheet");
  const isSecondPress = $("#sheet").hasChildNodes(); // Any change to the form empties it.
  const page = new DOMParser().parseFromString(sheet, "text/html"); // oldmaid.svg has escaped it.
  const style = Object.assign(page.querySelector("style"), { media: "print" });
  $("#sheet").replaceChildren(style, ...page.body.children);
  if (!style.sheet) throw new Problem("host_forbids_styles"); // The cards' size would be wrong.
  // The dialogue for printing would cover a warning.
  if (warning && !isSecondPress) answer(`${warning} ${say("print_anyway")}`, "warning");
  else print();
}

async function makeLink() {
  await demand("deal", ""); // It shows that the link will work, before a class has opened it.
  rememberForm();
  return writeAddress(ask("link"));
}

// WebKit lets a page write to the clipboard only before it waits for anything, so `text` is a
// promise. There is no clipboard for a page without TLS, and a browser may refuse it to any page.
async function copy(text) {
  const blob = text.then((value) => new Blob([value], { type: "text/plain" }));
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  const [written] = await Promise.allSettled([write(), blob]);
  return written.status === "fulfilled";
}

async function copyLink() {
  const making = makeLink();
  const [link, isCopied] = await Promise.all([making, copy(making)]);
  const told = say(isCopied ? "copied" : "copy_by_hand");
  if (link.length <= LONG_LINK) answer(told);
  else answer(`${told} ${say("long_link", { count: link.length })}`, "warning");
  Object.assign($("#link"), { value: link, hidden: false }).select();
}

form.oninput = changed;
form.onsubmit = action(play);
$("#print").onclick = action(printSheet);
$("#copy").onclick = action(copyLink);

// Once all has arrived, Python is starting, and the bar moves to and fro.
python.on("progress", ({ share }) => {
  if (share < 1) $("progress").value = share;
  else $("progress").removeAttribute("value");
});
python.ready.catch(report).finally(() => ($("#loading").hidden = true));

history.scrollRestoration = "manual"; // Problems and matches in progress are at the top.
addEventListener("popstate", () => route().catch(report)); // Also when only the fragment changes.
addEventListener("storage", () => form.hidden || showMatches());
addEventListener("beforeunload", (event) => saves.anyUnsaved() && event.preventDefault());
route().catch(report);
