// The word list in the form: how Python has read it, and the choices that go with it.

import { fields, form, say, showColumns } from "./form.js";
import { $, make } from "./table/dom.js";

const TICKS = ["title_row", "heading_row"];
const CHOICES = [...TICKS, "first_column", "second_column", "first_row", "last_row", "separator"];

let earlierText = "";
let tickedRows = 0; // How many of the list's lines the ticks depend on.

const face = (text) => make("bdi", "", text);

export function clearList() {
  showList({});
  ask([]);
}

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
    ...warnings.map((warning) => make("p", "warning", warning)),
    make("p", "", count),
    make("p", "twins", list.twins ? say("list_twins") : ""),
  );
  if (readings.length || !fields.get("separator").value) ask(readings);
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

// A button for each way to read the list. They stay once one is pressed, so that another can be.
function ask(readings) {
  const firstRow = fields.get("first_row").value;
  const ticked = TICKS.filter((name) => fields.get(name).checked);
  const buttons = readings.map((reading) => {
    const button = Object.assign(make("button", "reading", reading.text), { type: "button" });
    button.onclick = () => {
      for (const each of buttons) each.ariaPressed = each === button;
      fields.get("separator").value = reading.separator;
      fields.get("first_row").value = reading.first_row ?? firstRow;
      for (const name of TICKS) fields.get(name).checked = !reading.first_row && ticked.includes(name);
      $("#more-reading").open = true;
      fields.get("separator").dispatchEvent(new CustomEvent("input", { bubbles: true, detail: reading }));
    };
    return button;
  });
  $("#readings").replaceChildren(...buttons);
}

// The buttons' words and rows fit only the settings with which they were offered.
form.addEventListener("input", ({ target, detail: reading }) => {
  if (!reading && ["language", "list", "first_row", "separator"].includes(target.name)) ask([]);
});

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
