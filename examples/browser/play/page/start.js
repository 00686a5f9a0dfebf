// Starts the page, or says why it cannot start. This is a plain script, as neither an old browser
// nor a page that is opened as a file can load the modules. PROMPTS is in prompts.js, which the
// build writes.

const BROWSER_LANGUAGE =
  navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code in PROMPTS) || "en";

function cannotStart(prompt) {
  document.documentElement.lang = BROWSER_LANGUAGE;
  document.querySelector("#problem").textContent = PROMPTS[BROWSER_LANGUAGE][prompt];
}

// The newest features that the page uses. The worker checks those that Pyodide uses.
const IS_RECENT =
  "WebAssembly" in window && "DecompressionStream" in window && CSS.supports("selector(:has(a))");

document.querySelector("#not-started").remove();
if (location.protocol === "file:") cannotStart("opened_as_file");
else if (!IS_RECENT) cannotStart("old_browser");
else import("./main.js").catch(() => cannotStart("not_loaded"));
