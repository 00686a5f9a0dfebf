// A round's result. It opens when its round ends, and stays open until its reader closes it. One
// that was missed waits behind a button, so it is never mistaken for the round in play.

import { card, pair, spread } from "./cards.js";
import { send } from "./connection.js";
import { $, make, redraw, words } from "./dom.js";
import { footer } from "./help.js";
import { button, settle } from "./input.js";
import { skipButton } from "./play.js";
import { faceOf } from "./seats.js";

const ENTRANCE = 2000; // Milliseconds. panels.css holds the result back while the last move shows.

let openId = null;

export function roundName({ round, rounds }) {
  return words(rounds ? "round_of" : "round", { number: round, rounds });
}

function verdict(you, { outcome, scoreboard: { winners } }) {
  if (winners?.includes(you)) {
    return `🏆 ${words(winners.length > 1 ? "you_share_match" : "you_win_match")}`;
  }
  if (winners) return words("match_goes_to", { players: winners });
  if (outcome.losers.includes(you)) return `💔 ${words("you_lose")}`;
  if (outcome.winners.includes(you)) return `🎉 ${words("you_win")}`;
  return `🍿 ${words("round_over")}`;
}

function scoreList(screen) {
  const { scores, remaining, eliminated, withdrawn, winners } = screen.result.scoreboard;
  const isOut = (name) => !remaining.includes(name);
  const stillIn = [...remaining].sort((a, b) => scores[a] - scores[b]);
  const rows = [...stillIn, ...eliminated, ...withdrawn].map((name) => {
    const face = winners?.includes(name) ? "🏆" : faceOf(name, screen);
    const score = isOut(name) ? words("out_of_match") : words("lost", { count: scores[name] });
    const parts = [make("span", "face", face), make("b", "", name), make("span", "state", score)];
    return make("li", name === screen.you ? "own" : "", ...parts);
  });
  return make("ol", "scores", ...rows);
}

function decidingCards({ holder, odd_cards, false_pairs }, { odd_count = 1 }) {
  if (holder) {
    // There are more if the holder missed pairs.
    const odd = odd_cards[holder].length === odd_count;
    return [spread(odd_cards[holder].map((code) => card(code, { odd })))];
  }
  return Object.entries(false_pairs).map(([player, pairs]) => {
    const caption = make("b", "", `❌ ${words("false_pairs", { player })}`);
    return make("div", "false-pairs", caption, spread(pairs.map((codes) => pair(codes))));
  });
}

function sheet(screen) {
  const { you, view, result, skippable } = screen;
  const { scoreboard, outcome } = result;
  const round = roundName(scoreboard);
  const isWatching = !scoreboard.winners && !scoreboard.remaining.includes(you);
  let label = scoreboard.winners ? "play_again" : "next_round";
  if (view.turn) label = "back_to_game";
  const body = make(
    "div",
    "body",
    make("p", "round", result.of_earlier_match ? words("earlier_match", { round }) : round),
    Object.assign(make("h2", "", verdict(you, result)), { id: "verdict" }),
    ...decidingCards(outcome, view.variant),
    make("p", "", result.text),
    isWatching ? make("p", "", words("watching")) : "",
    scoreList(screen),
  );
  const buttons = footer(
    view.turn ? make("p", "", words(result.of_earlier_match ? "new_match" : "moved_on")) : "",
    button("go", words(label), () => send({ type: "dismiss", result: result.id })),
    view.turn ? "" : skipButton(skippable),
  );
  return make("div", result.of_earlier_match ? "sheet earlier" : "sheet", body, buttons);
}

export function showResult(screen, refresh) {
  const { view, result, skippable } = screen;
  if (!result) openId = null; // With --new-match, the same id can come again.
  if (!view.turn && openId !== result.id) {
    openId = result.id;
    $("#result").classList.add("fresh");
    settle(ENTRANCE);
  }
  const isOpen = result?.id === openId;
  $("#result").hidden = !isOpen;
  redraw("#result", [result, !view.turn, skippable], () => (result ? [sheet(screen)] : []));

  const reminder = $("#see-result");
  reminder.hidden = !result || isOpen;
  if (result) {
    const label = result.of_earlier_match ? "see_earlier_result" : "see_result";
    reminder.textContent = words(label, { number: result.scoreboard.round });
    reminder.classList.toggle("earlier", result.of_earlier_match);
  }
  reminder.onclick = () => {
    openId = result.id;
    $("#result").classList.remove("fresh");
    settle();
    refresh();
  };
}
