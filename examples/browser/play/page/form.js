// The form: its words, its settings, and what it shows of a word list.
//
// The settings are the form's named fields that are not empty. The player's name is not among them.

import { Problem } from "./problem.js";
import { $, make } from "./table/dom.js";

const MAX_COLUMNS = 99;

export const form = $("#form");
const fields = new Map([...form.querySelectorAll("[name]")].map((field) => [field.name, field]));
const columnFields = [fields.get("first_column"), fields.get("second_column")];

let shownLesson = "";

export const language = () => fields.get("language").value;

export function say(key, values = {}, code = language()) {
  return PROMPTS[code][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function settings() {
  const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
  const entries = [...fields].map(([name, field]) => [name, valueOf(field)]);
  return Object.fromEntries(entries.filter(([, value]) => value));
}

function accepts(field, value) {
  if (field?.type === "checkbox") return value === true;
  if (field?.options) return [...field.options].some((option) => option.value === value);
  return field !== undefined && typeof value === "string";
}

// Sets every field. What a link holds is trusted only as far as a person could have entered it.
export function fill(given) {
  showColumns({ [MAX_COLUMNS]: "" });
  const entries = Object.entries(given ?? {});
  const isValid = entries.length && entries.every(([name, value]) => accepts(fields.get(name), value));
  if (isValid) {
    const name = $("#name").value;
    form.reset();
    $("#name").value = name;
    for (const [name, value] of entries) {
      fields.get(name)[value === true ? "checked" : "value"] = value;
    }
  }
  showColumns({});
  if (!isValid) throw new Problem("link_damaged");
  // A setting that is in use is not left out of sight.
  for (const details of form.querySelectorAll("details details")) {
    details.open = entries.some(([name]) => details.contains(fields.get(name)));
  }
}

// The lesson tells one tab or bookmark from another.
function showTitle() {
  document.title = [say("game"), shownLesson].filter(Boolean).join(" · ");
}

export function translate() {
  document.documentElement.lang = language();
  showTitle();
  for (const node of document.querySelectorAll("[data-prompt]")) {
    node.textContent = say(node.dataset.prompt);
  }
  const hasList = fields.get("list").value.trim() !== "";
  for (const option of fields.get("variant").options) {
    option.text = PROMPTS[language()].variants[option.value] ?? say(hasList ? "word_list" : "animals");
  }
  $("#name").placeholder = say("player_name");
  $("#reading").hidden = !hasList;
  fields.get("language").ariaLabel = say("language");
  fields.get("list").placeholder = say("example_list");
  for (const name of ["rounds", "separator"]) fields.get(name).placeholder = say("automatic");
}

// `cells` is a row's text by column. Its columns are offered, and so is any that is already chosen.
function showColumns(cells) {
  const chosen = columnFields.map((field) => field.value);
  const count = Math.min(Math.max(...Object.keys(cells), ...chosen), MAX_COLUMNS);
  const numbers = Array.from({ length: count }, (_, index) => index + 1);
  const option = (number) => new Option(cells[number] ? `${number}: ${cells[number]}` : number, number);
  columnFields.forEach((field, index) => {
    field.replaceChildren(new Option("–", ""), ...numbers.map(option));
    field.value = chosen[index];
  });
  $("#columns").hidden = count === 0;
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

const face = (text) => make("bdi", "", text);

// Shows how Python has read the list.
export function showList({ pairs = [], warnings = [], refusal = "", cells = {}, readings = [], lesson = "" }) {
  shownLesson = lesson;
  showTitle();
  const count = pairs.length ? say("pair_count", { count: pairs.length }) : "";
  showColumns(cells);
  $("#summary").textContent = count && `${say("word_list")} · ${count}`;
  $("#verdict").replaceChildren(
    make("p", "refusal", refusal),
    ...readings.map(reading),
    ...warnings.map((warning) => make("p", "warning", warning)),
    make("p", "", count),
  );
  $("#pairs").replaceChildren(...pairs.flat().map(face));
}

for (const [code, prompts] of Object.entries(PROMPTS)) {
  const isUsual = code === BROWSER_LANGUAGE;
  fields.get("language").add(new Option(prompts.language_name, code, isUsual, isUsual));
}
for (const name of ["", ...Object.keys(PROMPTS.en.variants)]) {
  fields.get("variant").add(new Option(name, name));
}
