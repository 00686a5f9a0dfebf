// Draws what the server sends, and sends back what is clicked. It holds no rules.

const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const FACES = ["🐯", "🐨", "🦁", "🦝", "🐷", "🐹", "🐔", "🦉"];
const SILENCE = 6000; // The server sends something every two seconds.

let socket;
let watchdog;
let usingKeyboard = false;
let prompts = { away: "The table is not answering.", ended: "This table has ended." };
const drawnFrom = new Map(); // What each part of the page was last drawn from.

const $ = (selector) => document.querySelector(selector);

function words(key, fields = {}) {
  return prompts[key].replace(/\{(\w+)\}/g, (_, field) => isolated(String(fields[field])));
}

// Keeps a name that runs from right to left from turning the sentence around it.
function isolated(text) {
  const turns = /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufefc]/.test(text);
  return turns ? `\u2068${text.replace(/[\u2066-\u2069]/g, "")}\u2069` : text;
}

// Strings go in as text nodes, so a name is never read as markup.
function make(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function button(className, text, message) {
  const node = make("button", className, text);
  node.onclick = (event) => {
    const isDoubleClick = event.detail > 1;
    if (!isDoubleClick && socket.readyState === WebSocket.OPEN) {
      socket.send(JSON.stringify(message));
    }
  };
  return node;
}

function cardLook(code) {
  if (!code) return ["back", "★"];
  const [, rank, suit] = code.match(/^(10|[2-9AJQK])([CDHS])$/) ?? [];
  if (suit) return ["DH".includes(suit) ? "red" : "", `${rank}${SUITS[suit]}\ufe0e`];
  return [/^\w/.test(code) ? "word" : "picture", code];
}

function card(code, marks = {}, message = null) {
  const [look, text] = cardLook(code);
  const classes = ["card", look, ...Object.keys(marks).filter((mark) => marks[mark])].join(" ");
  return message ? button(classes, text, message) : make("div", classes, text);
}

// Redraws a part only if its facts have changed, which keeps its focus and its animations.
function redraw(selector, facts, children) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(selector) === key) return false;
  drawnFrom.set(selector, key);
  $(selector).replaceChildren(...children());
  return true;
}

function showRules({ rules }) {
  if (redraw("#rules ul", rules, () => rules.map((line) => make("li", "", line)))) {
    $("#rules summary").textContent = words("how_to_play");
    $("#rules button").textContent = words("got_it");
    $("#rules").hidden = false;
    $("#rules").open = !sessionStorage.getItem(location.pathname);
    $("#tip").textContent = `${rules[1]} ${rules[3]}`; // What pairs, and what is left over.
  }
}

function seatState(name, { view, scoreboard }) {
  if (!scoreboard.remaining.includes(name)) return words("out_of_match");
  const count = view.card_counts[name];
  if (count) return words("cards", { count });
  return words(view.variant.holder_wins ? "no_cards" : "safe");
}

function showSeats(screen, due) {
  const { you, scoreboard, bots } = screen;
  const seats = scoreboard.players.map((name, number) => {
    let face = bots.includes(name) ? "🤖" : FACES[number];
    if (scoreboard.winners?.includes(name)) face = "🏆";
    const seat = make(
      "div",
      "seat",
      make("div", "face", face),
      make("b", "", name),
      name === you ? make("span", "badge", words("you")) : "",
      make("div", "", seatState(name, screen)),
      words("lost", { count: scoreboard.scores[name] }),
    );
    seat.classList.toggle("own", name === you);
    seat.classList.toggle("active", name === due);
    seat.classList.toggle("gone", !scoreboard.remaining.includes(name));
    return seat;
  });
  $("#seats").replaceChildren(...seats);
}

function resultParts(you, { number, outcome, lines, match_over }) {
  let title = `🍿 ${words("round_over")}`;
  if (outcome.losers.includes(you)) title = `💔 ${words("you_lose")}`;
  if (outcome.winners.includes(you)) title = `🎉 ${words("you_win")}`;
  const left = Object.values(outcome.odd_cards).flat();
  const label = words(match_over ? "play_again" : "next_round");
  return [
    make("h2", "", title),
    make("div", "row cards", ...left.map((code) => card(code, { odd: true }))),
    ...lines.map((line) => make("p", "", line)),
    button("go", label, { type: "dismiss", result: number }),
  ];
}

function showResult({ you, result }) {
  $("#result").hidden = !result;
  const isNew = redraw("#result", result, () => (result ? resultParts(you, result) : []));
  if (isNew && result) $("#result").scrollIntoView({ block: "nearest" });
}

function fanCard(turn, position, isMine) {
  const raised = position === turn.raised_at;
  const node = card(null, { raised }, isMine && { type: "draw", at: turn.id, position });
  node.ariaLabel = words(raised ? "raised" : "card", { number: position + 1 });
  return node;
}

function showStage({ view: { turn }, status }, isMine) {
  $("#stage").hidden = !turn;
  redraw("#fan", [turn, isMine], () => {
    if (!turn) return [];
    if (isMine && !turn.offered) return [make("div", "big", "👇")];
    const fan = Array.from({ length: turn.size }, (_, place) => fanCard(turn, place, isMine));
    return [make("div", "row cards", ...fan)];
  });
  let prompt = status;
  if (isMine && turn.offered) prompt = words("your_draw", { player: turn.offerer });
  else if (isMine) prompt = words("your_offer", { player: turn.drawer });
  else if (turn && !turn.offered) prompt = words("getting_ready", { player: turn.offerer });
  redraw("#prompt", prompt, () => [prompt]);
}

function showDrawn({ drawn }) {
  $("#drawn").hidden = !drawn;
  redraw("#drawn", drawn, () => {
    if (!drawn) return [];
    const cards = [drawn.card, drawn.partner].filter(Boolean).map((code) => card(code));
    return [make("div", drawn.paired ? "row pair" : "row", ...cards), make("p", "", drawn.text)];
  });
}

function showHand({ you, view, odd }, isOffering) {
  const raised = view.history.at(-1).raised;
  const at = isOffering && view.turn.id;
  const count = view.pair_counts[you];
  redraw("#mine", [view.player, view.hand, raised, at, count], () => {
    if (!view.player) return [make("p", "", words("watching")), make("div", "big", "🍿")];
    const hand = view.hand.map((code) => {
      const marks = { odd: odd.includes(code), raised: code === raised };
      return card(code, marks, isOffering && { type: "offer", at, raised: code });
    });
    const empty = view.variant.holder_wins ? words("no_cards") : `🙂 ${words("safe")}`;
    return [
      words("your_cards", { count }),
      hand.length ? make("div", "row cards", ...hand) : make("p", "", empty),
      isOffering ? button("go", words("no_raise"), { type: "offer", at }) : "",
    ];
  });
}

function showWaiting({ you, late, bots }) {
  redraw("#waiting", [late, bots.includes(you)], () => {
    if (bots.includes(you)) {
      const back = button("go", words("take_seat_back"), { type: "take_seat_back" });
      return [words("bot_has_seat"), back];
    }
    if (!late || late === you) return [];
    const message = { type: "let_bot_play", for: late };
    const offer = button("go", words("let_bot_play", { player: late }), message);
    return [words("waiting", { player: late }), offer];
  });
}

// A move removes the button that made it. So focus waits on the prompt, and goes on to the next
// thing that there is to press.
function keepFocus() {
  const resting = [document.body, $("#prompt")].includes(document.activeElement);
  if (usingKeyboard && resting) {
    ($("#result button") ?? $("#fan button, #mine button") ?? $("#prompt")).focus();
  }
}

function show(screen) {
  const { turn } = screen.view;
  const due = turn && (turn.offered ? turn.drawer : turn.offerer);
  const isMine = due === screen.you;
  prompts = screen.prompts;
  document.documentElement.lang = screen.language.replace("_", "-");
  document.title = $("#game").textContent = words("game");
  document.body.dataset.turn = turn?.id ?? "over";
  $("#round").textContent = screen.heading;
  $("#news").replaceChildren(...screen.news.reverse().map((line) => make("li", "", line)));
  showRules(screen);
  showSeats(screen, due);
  showStage(screen, isMine);
  showDrawn(screen);
  showHand(screen, isMine && !turn.offered);
  showResult(screen);
  showWaiting(screen);
  showProblem(screen.save_failed ? words("not_saved") : "");
  keepFocus();
}

function showProblem(text) {
  redraw("#problem", text, () => (text ? [text] : []));
}

function connect() {
  socket = new WebSocket(location.origin.replace("http", "ws") + location.pathname);
  socket.onclose = reconnect;
  socket.onmessage = (event) => {
    expectMore();
    const message = JSON.parse(event.data);
    if (message.error) showProblem(message.error);
    if (message.view) show(message);
  };
  expectMore();
}

function expectMore() {
  clearTimeout(watchdog);
  watchdog = setTimeout(reconnect, SILENCE);
}

async function reconnect() {
  clearTimeout(watchdog);
  socket.onclose = socket.onmessage = null;
  socket.close();
  showProblem(words("away"));
  const options = { method: "HEAD", signal: AbortSignal.timeout(SILENCE) };
  const response = await fetch(location.pathname, options).catch(() => null);
  if (response?.status === 404) {
    showProblem(words("ended"));
    $("#waiting").replaceChildren();
    $("main").inert = true;
  } else {
    setTimeout(connect, 1000);
  }
}

$("#rules button").onclick = () => {
  sessionStorage.setItem(location.pathname, "read");
  $("#rules").open = false;
  $("#rules button").blur();
  keepFocus();
};

addEventListener("offline", () => socket.onclose && reconnect());
addEventListener("pointerdown", () => (usingKeyboard = false));

// Tab and Enter work as on any page. The arrow keys also move between the buttons.
addEventListener("keydown", (event) => {
  usingKeyboard = true;
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (!step || event.altKey) return;
  const buttons = [...document.querySelectorAll("section button, #waiting button")];
  const from = buttons.indexOf(document.activeElement);
  buttons.at(from < 0 ? 0 : (from + step) % buttons.length)?.focus();
});

connect();
