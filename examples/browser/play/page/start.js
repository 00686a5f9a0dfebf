// A page that is opened as a file can load neither modules nor workers. This plain script still
// runs there, and says so. PROMPTS is in prompts.js, which the build writes.

const BROWSER_LANGUAGE =
  navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code in PROMPTS) ?? "en";

function cannotStart(prompt) {
  document.documentElement.lang = BROWSER_LANGUAGE;
  document.querySelector("#problem").textContent = PROMPTS[BROWSER_LANGUAGE][prompt];
}

if (location.protocol === "file:") cannotStart("opened_as_file");
else import("./main.js").catch(() => cannotStart("not_loaded"));
