// Who sits where, and the notices about seats.

import { send } from "./connection.js";
import { make, redraw, words } from "./dom.js";
import { button } from "./input.js";

const FACES = ["🐯", "🐨", "🦁", "🦝", "🐷", "🐹", "🐔", "🦉"];

export function faceOf(name, { scoreboard, bots }) {
  return bots.includes(name) ? "🤖" : FACES[scoreboard.players.indexOf(name)];
}

// An empty hand is not safe where the holder wins, or where a house rule might say who does.
export function isSafeWhenOut({ holder_wins, house_rules }) {
  return !holder_wins && house_rules.length === 0;
}

function state(name, { view, scoreboard }) {
  if (!scoreboard.remaining.includes(name)) return words("out_of_match");
  const count = view.card_counts[name];
  if (count) return words("cards", { count });
  return words(isSafeWhenOut(view.variant) ? "safe" : "no_cards");
}

// While you are to choose whom to draw from, each seat that you may choose is a button.
function emptySeat(name, screen) {
  const { task, view } = screen;
  if (task !== "choose" || !view.turn.choices.includes(name)) return make("div", "seat");
  const node = button("seat", "", () => send({ type: "choose", at: view.turn.id, offerer: name }));
  node.ariaLabel = `${words("draw_from", { player: name })} (${state(name, screen)})`;
  return node;
}

function seat(name, screen) {
  const { you, scoreboard, due } = screen;
  const count = scoreboard.scores[name];
  const losses = make("span", "losses", `💔${count}`);
  losses.role = "img";
  losses.title = losses.ariaLabel = words("lost", { count });
  const node = emptySeat(name, screen);
  node.append(
    make("span", "face", faceOf(name, screen)),
    Object.assign(make("b", "", name), { title: name }),
    make("span", "state", state(name, screen)),
    name === you ? make("span", "badge", words("you")) : "",
    count ? losses : "",
  );
  node.classList.toggle("own", name === you);
  node.classList.toggle("active", due.includes(name));
  node.classList.toggle("gone", !scoreboard.remaining.includes(name));
  return node;
}

// Players are listed clockwise, and you sit at the bottom. So the next one is on your left, and
// the rest follow along the top and round to your right.
export function showSeats(screen) {
  const { you, scoreboard, view, due, bots, task } = screen;
  const { players } = scoreboard;
  const place = players.indexOf(you);
  const others = [...players.slice(place + 1), ...players.slice(0, place)];
  const hasSides = others.length > 1;
  const sides = {
    "#own": [you],
    "#left": hasSides ? others.slice(0, 1) : [],
    "#opposite": hasSides ? others.slice(1, -1) : others,
    "#right": hasSides ? others.slice(-1) : [],
  };
  const choosingAt = task === "choose" && view.turn.id;
  for (const [side, names] of Object.entries(sides)) {
    const facts = [scoreboard, view.card_counts, due, bots, choosingAt];
    redraw(side, facts, () => names.map((name) => seat(name, screen)));
  }
}

export function showNotices({ you, task, scoreboard, playing, stand_ins, back, warned, late }) {
  const isWaiting = playing.includes(you) && !task;
  const player = isWaiting && late[0];
  const absent = stand_ins.filter((name) => name !== you && scoreboard.remaining.includes(name));
  redraw("#notices", [stand_ins, absent, playing, back, warned.includes(you), player], () => {
    const notices = [];
    const add = (text, ...rest) => notices.push(make("p", "", make("span", "", text), ...rest));
    if (absent.length) {
      // With nobody left to play against, a stand-in waits for its person.
      const fields = { player: absent };
      add(playing.length ? `🤖 ${words("bot_plays_for", fields)}` : words("waiting", fields));
    }
    for (const player of back) {
      add(`👋 ${words(player === you ? "you_are_back" : "is_back", { player })}`);
    }
    if (stand_ins.includes(you)) {
      const takeBack = () => send({ type: "take_seat_back" });
      add(`🤖 ${words("bot_has_seat")}`, button("go", words("take_seat_back"), takeBack));
    }
    if (warned.includes(you)) add(`⏰ ${words("still_there")}`);
    if (player) {
      const standIn = () => send({ type: "let_bot_play", for: player });
      add(words("waiting", { player }), button("go", words("let_bot_play", { player }), standIn));
    }
    return notices;
  });
}
