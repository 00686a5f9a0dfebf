// The word list in the form: how Python has read it, and the choices that go with it.

import { fields, say, showColumns } from "./form.js";
import { $, make } from "./table/dom.js";

const TICKS = ["title_row", "heading_row"];
const CHOICES = [...TICKS, "first_column", "second_column", "first_row", "last_row", "separator"];

let earlierText = "";
let tickedRows = 0; // How many of the list's lines the ticks depend on.

const face = (text) => make("bdi", "", text);

// Shows Python's answer to read_list.
export function showList(list) {
  const { pairs = [], warnings = [], refusal = "", cells = {}, readings = [], rows = {} } = list;
  const count = pairs.length ? say("pair_count", { count: pairs.length }) : "";
  document.title = [say("game"), list.lesson].filter(Boolean).join(" · ");
  showColumns(cells);
  showTicks(rows);
  $("#summary").textContent = count && `${say("word_list")} · ${count}`;
  $("#verdict").replaceChildren(
    make("p", "refusal", refusal),
    ...readings.map(reading),
    ...warnings.map((warning) => make("p", "warning", warning)),
    make("p", "", count),
  );
  $("#pairs").replaceChildren(...pairs.flat().map(face));
  $("#first-pair").hidden = pairs.length === 0;
  $("#first-pair p").replaceChildren(...(pairs[0] ?? []).map(face));
}

// Each tick names the row that it would leave out.
function showTicks(rows) {
  tickedRows = rows.heading_row ?? 0;
  for (const name of TICKS) {
    const label = fields.get(name).parentNode;
    label.hidden = !(name in rows);
    label.querySelector("span").textContent = say(name, { row: rows[name] });
  }
}

// A button that shows one way to split a row, and chooses it.
function reading({ separator, cells }) {
  const field = fields.get("separator");
  const button = make("button", "reading", ...Object.values(cells).map(face));
  button.type = "button";
  button.onclick = () => {
    field.value = separator.replace("\t", "tab");
    $("#more-reading").open = true;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return button;
}

// Choices that were made for one list would cost the next a pair, or pair its wrong columns.

function clear(names) {
  for (const field of names.map((name) => fields.get(name))) {
    if (field.type === "checkbox") field.checked = false;
    else field.value = "";
  }
}

// Whether an edit has taken away at least half of the text.
function isReplaced(before, after) {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start += 1;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end += 1;
  return 2 * (start + end) <= before.length;
}

fields.get("list").onbeforeinput = ({ target }) => {
  earlierText = target.value;
};

fields.get("list").oninput = ({ target }) => {
  const top = (text) => text.split("\n", tickedRows).join("\n");
  if (isReplaced(earlierText, target.value)) clear(CHOICES);
  else if (top(earlierText) !== top(target.value)) clear(TICKS);
};

fields.get("first_row").oninput = () => clear(TICKS);
