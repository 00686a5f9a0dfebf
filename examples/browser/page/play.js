// The round in play: the prompt, the fan, the latest moves and your hand.

import { card, pair, spread } from "./cards.js";
import { send } from "./connection.js";
import { $, make, redraw, words } from "./dom.js";
import { button, settle } from "./input.js";
import { showLaying } from "./laying.js";
import { isSafeWhenOut } from "./seats.js";

let question; // What you were last asked, and at which turn.

// `part` is "match" or "round" if only bots are left in it, and otherwise null.
export function skipButton(part) {
  if (!part) return "";
  return button("go", `⏩ ${words(`skip_${part}`)}`, () => send({ type: "skip", part }));
}

// Whose fan is next depends on what is laid, and on whom the drawer chooses.
function isSettled({ laying, choices }) {
  return !laying.length && !choices.length;
}

function promptFor({ you, view: { turn }, task, status }) {
  if (!turn) return words("round_over");
  if (task === "draw") return words("your_draw", { player: turn.offerer });
  if (task === "offer") return words("your_offer", { player: turn.drawer });
  if (task === "lay") return words("your_lay");
  if (task === "choose") return words("your_choice");
  if (!isSettled(turn) || turn.offered || turn.offerer === you) return status;
  return words("getting_ready", { player: turn.offerer });
}

function fan({ view: { turn }, task }) {
  if (!turn) return [];
  const at = turn.id;
  if (task === "choose") {
    return [button("go quiet", words("choose_any"), () => send({ type: "choose", at }))];
  }
  if (!isSettled(turn)) return [];
  if (task === "offer") {
    return [button("go quiet", words("no_raise"), () => send({ type: "offer", at }))];
  }
  const backs = Array.from({ length: turn.size }, (_, position) => {
    const raised = position === turn.raised_at;
    const draw = () => send({ type: "draw", at, position });
    const node = card(null, { raised }, task === "draw" && draw);
    node.ariaLabel = words(raised ? "raised" : "card", { number: position + 1 });
    return node;
  });
  return [spread(backs)];
}

// It stays until your hand changes again, so a card that is taken from you cannot go unseen.
function ownMove({ own_move }) {
  if (!own_move) return [];
  const { cards, taken, text } = own_move;
  const items = cards.map((codes) => (codes[1] ? pair(codes) : card(codes[0], { taken })));
  $("#own-move").classList.toggle("many", cards.length > 1);
  return [spread(items), make("p", "", text)];
}

function hand({ you, view, odd, task, skippable }) {
  if (!view.player) {
    return [make("p", "", `🍿 ${words("watching")}`), skipButton(skippable)];
  }
  if (!view.hand.length) {
    const text = isSafeWhenOut(view.variant) ? `🙂 ${words("safe")}` : words("no_cards");
    return [make("p", "empty", text), skipButton(skippable)];
  }
  const raisedPlace = view.hand.indexOf(view.history.at(-1).raised);
  const cards = view.hand.map((code, place) => {
    const marks = { odd: odd.includes(code), raised: place === raisedPlace };
    const raise = () => send({ type: "offer", at: view.turn.id, raised: code });
    return card(code, marks, task === "offer" && raise);
  });
  let caption = words("your_cards", { count: view.pair_counts[you] });
  if (task === "offer") caption = `👇 ${words("tap_to_raise")}`;
  return [make("h3", "", caption), spread(cards)];
}

// The felt and your hand share the height by how many cards each has to show. While you draw,
// the felt has at least half, so that its cards are large enough to tap. Words ask for their own.
function shareHeight({ view, task }) {
  const onFelt = document.querySelectorAll("#stage .card").length;
  const felt = (task === "lay" ? 2 : 5) + 0.35 * onFelt;
  const hand = 3 + 0.7 * view.hand.length;
  const share = (parts) => ($("#table .word") ? "auto" : `${parts}fr`);
  $("#table").style.setProperty("--felt", share(task === "draw" ? Math.max(felt, hand) : felt));
  $("#table").style.setProperty("--hand", share(hand));
}

export function showPlay(screen) {
  const { view, task, own_move, news, skippable } = screen;
  const prompt = promptFor(screen);
  const asked = task && `${task} ${view.turn.id}`;
  $("#table").dataset.task = task ?? "";
  redraw("#prompt", prompt, () => [prompt]);
  redraw("#own-move", own_move, () => ownMove(screen));
  redraw("#news", news, () => [news]);
  if (task === "lay") {
    showLaying(screen);
  } else {
    const raised = view.history.at(-1).raised;
    redraw("#fan", [view.turn, task], () => fan(screen));
    redraw("#mine", [view.player, view.hand, raised, asked, skippable], () => hand(screen));
  }
  shareHeight(screen);
  if (asked && asked !== question && !$("#table").inert) settle();
  question = asked;
}
