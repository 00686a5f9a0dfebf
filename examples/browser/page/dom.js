// Making elements and sentences.

let prompts = {};
const drawnFrom = new Map(); // What each part of the page was last drawn from.

export const $ = (selector) => document.querySelector(selector);

export function setLanguage(language, newPrompts) {
  const tag = language.replace("_", "-");
  if (document.documentElement.lang !== tag) drawnFrom.clear();
  document.documentElement.lang = tag;
  prompts = newPrompts;
}

// A prompt with its fields filled in. A field may be a list of names.
export function words(key, fields = {}) {
  const list = new Intl.ListFormat(document.documentElement.lang);
  const fill = (_, field) => list.format([fields[field]].flat().map(String).map(isolated));
  return prompts[key].replace(/\{(\w+)\}/g, fill);
}

// Keeps a name that runs from right to left from turning the sentence around it.
function isolated(text) {
  const turns = /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufefc]/.test(text);
  return turns ? `\u2068${text.replace(/[\u2066-\u2069]/g, "")}\u2069` : text;
}

// Strings go in as text nodes, so a name is never read as markup.
export function make(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

// Phones hide their scroll bars, so whatever has more below gets an arrow.
export function markScrolling() {
  for (const box of document.querySelectorAll("#main .body, #main .spread")) {
    box.classList.remove("has-more"); // The arrow itself must not count.
    const hasMore = box.scrollTop + box.clientHeight < box.scrollHeight - 8;
    box.classList.toggle("has-more", hasMore && getComputedStyle(box).overflowY === "auto");
  }
}

// Redraws a part only if its facts have changed, which keeps its focus and its animations.
export function redraw(selector, facts, children) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(selector) === key) return false;
  drawnFrom.set(selector, key);
  $(selector).replaceChildren(...children());
  return true;
}
