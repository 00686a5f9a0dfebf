// The page shows either the form or a match.
//
// The address's fragment always holds the form's settings, and the history entry's state holds the
// key of the open match. So a reload brings back both, and a link that is copied has no match in it.

import { fill, form, say, settings, showList, translate } from "./form.js";
import { pack, unpack } from "./link.js";
import { addMatch, closeMatch, openMatch } from "./match.js";
import { Problem } from "./problem.js";
import * as python from "./python.js";
import * as saves from "./saves.js";
import { $, make } from "./table/dom.js";

const TYPING_PAUSE = 300; // Milliseconds without a change, after which the list is read.

let fragment = ""; // The one that the form was last read from or written to.
let typing;
let pendingProblem = null; // To show once the form is back.

function sentence(error) {
  if (error instanceof Problem) return say(error.message);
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
  clearTimeout(typing);
  closeMatch();
  answer("");
  $("#sheet").replaceChildren();
  $("#problem").textContent = pendingProblem ? sentence(pendingProblem) : "";
  pendingProblem = null;
  if (location.hash !== fragment) await openLink();
  form.hidden = Boolean(key);
  $("#footer").hidden = false;
  translate();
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

async function openLink() {
  fragment = location.hash;
  if (!fragment) return;
  try {
    fill(await unpack(fragment));
    showList({});
    $("#rules").open = $("#words").open = false; // A child needs only a name, and no answers.
  } catch (error) {
    report(error);
  }
}

function enterMatch(key) {
  history.pushState({ match: key }, "");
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

async function writeAddress() {
  clearTimeout(typing);
  const before = location.hash;
  const packed = await pack(settings());
  if (location.hash === before) history.replaceState(history.state, "", (fragment = packed));
}

// Python gets the settings as they are once it is ready, which may be a while after the call.
async function ask(method, ...args) {
  await python.ready;
  return python.call(method, JSON.stringify(settings()), ...args);
}

async function readList() {
  showList(await ask("read_list"));
}

function changed({ target }) {
  answer("");
  if (!target.name) return;
  $("#problem").textContent = "";
  $("#sheet").replaceChildren();
  translate();
  showMatches();
  clearTimeout(typing);
  typing = setTimeout(() => {
    writeAddress().catch((error) => answer(sentence(error), "refusal"));
    readList().catch(report);
  }, TYPING_PAUSE);
}

// Returns a button's handler. It passes Python's reply to `use`, unless that is a refusal.
function action(request, use) {
  return async (event) => {
    event.preventDefault();
    if ($("#actions").ariaBusy === "true") return;
    $("#actions").ariaBusy = "true";
    answer("");
    try {
      const reply = await request();
      if (reply.refusal) answer(reply.refusal, "refusal");
      else await use(reply);
    } catch (error) {
      answer(sentence(error), "refusal");
    }
    $("#actions").ariaBusy = "false";
  };
}

async function play({ save }) {
  await writeAddress().catch(() => {}); // A list that is too long for a link can still be played.
  enterMatch(addMatch(save));
}

function printSheet({ sheet }) {
  const page = new DOMParser().parseFromString(sheet, "text/html"); // oldmaid.svg has escaped it.
  const style = Object.assign(page.querySelector("style"), { media: "print" });
  $("#sheet").replaceChildren(style, ...page.body.children);
  if (style.sheet) print();
  else throw new Problem("host_forbids_styles"); // The cards would print at the wrong size.
}

async function copyLink() {
  await writeAddress();
  // There is no clipboard for a page without TLS, and a browser may refuse it to any page.
  const isCopied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
  answer(say(isCopied ? "copied" : "copy_by_hand"));
  Object.assign($("#link"), { value: location.href, hidden: false }).select();
}

form.oninput = changed;
form.onsubmit = action(() => ask("deal", $("#name").value), play);
$("#print").onclick = action(() => ask("sheet"), printSheet);
// The deal is thrown away. It shows that the link will work, before a class has opened it.
$("#copy").onclick = action(() => ask("deal", ""), copyLink);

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
