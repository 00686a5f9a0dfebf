// Cards, and rows of cards that fit the space they are given.

import { make } from "./dom.js";
import { button } from "./input.js";
import { written } from "./words.js";

let faces = {}; // For each card that this seat may see, by code: its text, or else its SVG.

export function setFaces({ faces: onTable, own_move, result }) {
  faces = { ...onTable, ...own_move?.faces, ...result?.faces };
}

// A null code is a card's back. Each mark that is true becomes a class. An action makes a button.
export function card(code, marks = {}, action = null, makeButton = button) {
  const marked = Object.keys(marks).filter((mark) => marks[mark]);
  const classes = [code ? "card" : "card back", ...marked].join(" ");
  const node = action ? makeButton(classes, "★", action) : make("div", classes, "★");
  if (!code) return node;
  const { text, svg } = faces[code];
  if (svg) {
    node.innerHTML = svg; // oldmaid.svg has escaped the card's text.
  } else {
    node.classList.add("word");
    node.replaceChildren(written(text));
  }
  return node;
}

export function pair(codes) {
  return make("div", "pair", ...codes.map((code) => card(code)));
}

// Lays out cards or pairs in however many rows lets them be largest. The browser works that out
// from the size of the box and the proportions in cards.css, and again whenever the size changes.
export function spread(items) {
  const widths = [1, 2, 3, 4, 5, 6, 7, 8].map((rows) => {
    const across = `${Math.ceil(items.length / rows)} * (var(--item-width) + var(--column-gap))`;
    const down = `${rows} * (var(--height) + var(--row-gap)) + var(--lift)`;
    return `min(100cqw / (${across}), 100cqh / (${down}))`;
  });
  const cards = make("div", "cards", ...items);
  cards.style.setProperty("--fitting-width", `max(${widths})`);
  items.forEach((item, place) => item.style.setProperty("--place", place));
  const box = make("div", "spread", cards);
  box.style.setProperty("--count", items.length);
  return box;
}
