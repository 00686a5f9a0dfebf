// The form: its words and its settings.
//
// The settings are the form's named fields that are not empty. The player's name is not among them.

import { Problem } from "./problem.js";
import { $ } from "./table/dom.js";

const MAX_COLUMNS = 99;

export const form = $("#form");
export const fields = new Map([...form.querySelectorAll("[name]")].map((field) => [field.name, field]));
const columnFields = [fields.get("first_column"), fields.get("second_column")];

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

export function reset() {
  const name = $("#name").value;
  form.reset();
  $("#name").value = name;
}

// What a link holds is trusted only as far as a person could have entered it.
export function fill(given) {
  showColumns({ [MAX_COLUMNS]: "" });
  const entries = Object.entries(given ?? {});
  const isValid = entries.length && entries.every(([name, value]) => accepts(fields.get(name), value));
  if (isValid) {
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

export function translate() {
  document.documentElement.lang = language();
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
export function showColumns(cells) {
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

for (const [code, prompts] of Object.entries(PROMPTS)) {
  const isUsual = code === BROWSER_LANGUAGE;
  fields.get("language").add(new Option(prompts.language_name, code, isUsual, isUsual));
}
for (const name of ["", ...Object.keys(PROMPTS.en.variants)]) {
  fields.get("variant").add(new Option(name, name));
}
