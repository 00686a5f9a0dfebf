// Laying your own pairs. A player lays once, with all their pairs in one message. So the page
// numbers the pairs in the hand, where any can be taken back, until the player says that is all.

import { card, spread } from "./cards.js";
import { send } from "./connection.js";
import { $, make, markScrolling, redraw, words } from "./dom.js";
import { DOUBLE_PRESS, button, keepFocus, quickButton } from "./input.js";
import { recall, remember } from "./memory.js";
import { fitWords } from "./words.js";

// Cards are known by their places in the hand, because two may look the same.
let gathered = recall("gathered") ?? {};
let lastTap = {};

const pairAt = (place) => gathered.pairs.findIndex((places) => places.includes(place));
const botHasSeat = ({ stand_ins, you }) => stand_ins.includes(you);

function tap(screen, place, time) {
  if (lastTap.place === place && time - lastTap.time < DOUBLE_PRESS) return;
  lastTap = { place, time };
  if (botHasSeat(screen)) send({ type: "take_seat_back" });
  if (pairAt(place) >= 0) {
    gathered.pairs.splice(pairAt(place), 1);
  } else if (gathered.chosen === null) {
    gathered.chosen = place;
  } else {
    if (gathered.chosen !== place) gathered.pairs.push([gathered.chosen, place]);
    gathered.chosen = null;
  }
  showLaying(screen);
  keepFocus($(`#mine .card:nth-child(${place + 1})`));
}

// Face up, a wrong pair is refused. It is taken back, and the other pairs stay.
export function refusePair(screen, { message, details }) {
  const isRefused = (places) => places.every((at, n) => screen.view.hand[at] === details.cards[n]);
  gathered.pairs = gathered.pairs.filter((places) => !isRefused(places));
  gathered.refusal = message;
  showLaying(screen);
  keepFocus();
}

function felt({ view: { hand, turn } }) {
  const pairs = gathered.pairs.map((places) => places.map((place) => hand[place]));
  const lay = () => send({ type: "lay", at: turn.id, pairs });
  const label = words(pairs.length ? "lay_pairs" : "no_pairs", { count: pairs.length });
  return [
    button(pairs.length ? "go" : "go quiet", label, lay),
    make("p", "state", pairs.length ? words("tap_to_take_back") : ""),
  ];
}

function hand(screen) {
  const cards = screen.view.hand.map((code, place) => {
    const number = pairAt(place) + 1;
    const marks = { odd: screen.odd.includes(code), raised: place === gathered.chosen };
    const onTap = (event) => tap(screen, place, event.timeStamp);
    const node = card(code, { ...marks, paired: number }, onTap, quickButton);
    if (number) node.append(make("span", "number", number));
    node.ariaPressed = marks.raised || number > 0;
    return node;
  });
  const caption = words(gathered.chosen === null ? "tap_two" : "tap_partner");
  return [make("h3", "", `👇 ${caption}`), spread(cards)];
}

export function showLaying(screen) {
  // Everyone lays at once after the deal, and another player's move changes neither of these.
  const chance = JSON.stringify([screen.view.turn.id, screen.view.hand]);
  if (gathered.chance !== chance) gathered = { chance, pairs: [], chosen: null, refusal: null };
  remember("gathered", gathered);
  const { pairs, refusal } = gathered;
  const alert = Object.assign(make("p", "refusal", `❌ ${refusal}`), { role: "alert" });
  redraw("#fan", [chance, pairs, refusal], () => [refusal ? alert : "", ...felt(screen)]);
  const scrolled = $("#mine .spread")?.scrollTop ?? 0;
  redraw("#mine", [gathered, botHasSeat(screen)], () => hand(screen));
  fitWords();
  $("#mine .spread").scrollTop = scrolled;
  markScrolling();
}
