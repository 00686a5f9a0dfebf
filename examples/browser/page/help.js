// The panels that a player opens to look something up: the rules, and the pairs that lie face up.

import { pair } from "./cards.js";
import { send } from "./connection.js";
import { $, make, redraw, words } from "./dom.js";
import { button, settle } from "./input.js";
import { recall, remember } from "./memory.js";

let open = recall("rules are read") ? null : "rules";

// A panel's footer says so if the table under it is waiting for you. panels.css decides when.
export function footer(...children) {
  return make("footer", "", make("p", "awaited", `⏰ ${words("waiting_for_you")}`), ...children);
}

function rules({ rules }) {
  const lines = make("ul", "", ...rules.map((line) => make("li", "", line)));
  return [make("h2", "", words("how_to_play")), lines];
}

function pairs({ face_up }) {
  const rows = face_up.flatMap(([player, laid]) => [
    make("h3", "", player),
    make("div", "cards", ...laid.map((codes) => pair(codes))),
  ]);
  return [make("h2", "", words("laid_pairs")), ...rows];
}

// Returns whether one of them covers the table.
export function showHelp(screen, refresh) {
  function show(panel) {
    remember("rules are read", true);
    open = panel;
    send({ type: "reading", rules: false });
    settle();
    document.activeElement.blur();
    refresh();
  }

  function sheet(body, label) {
    const close = button("go", words(label), () => show(null));
    return [make("div", "sheet", make("div", "body", ...body), footer(close))];
  }

  // Bots wait while nobody can see the table. It is said each time, as a connection may be new.
  if (open === "rules") send({ type: "reading", rules: true });
  const count = screen.face_up.flatMap(([, laid]) => laid).length;
  if (open === "pairs" && !count) open = null; // A new round has been dealt.
  redraw("#rules", screen.rules, () => sheet(rules(screen), "got_it"));
  redraw("#pairs", screen.face_up, () => sheet(pairs(screen), "back_to_game"));
  for (const panel of ["rules", "pairs"]) {
    $(`#${panel}`).hidden = open !== panel;
    // The second press of a double one must not close what the first has opened.
    $(`#see-${panel}`).onclick = () => {
      if (open !== panel) show(panel);
      else $(`#${panel} button`).click();
    };
  }
  $("#see-rules").hidden = false;
  $("#see-rules").title = $("#see-rules").ariaLabel = words("how_to_play");
  $("#see-pairs").hidden = !count;
  $("#see-pairs").textContent = words("see_pairs", { count });
  window.onkeydown = (event) => {
    if (open && event.key === "Escape") show(null);
    if (open && event.key === "Enter" && !event.target.matches("button")) {
      event.preventDefault(); // Or it would also press whatever gets the focus next.
      $(`#${open} button`).click();
    }
  };
  return open !== null;
}
