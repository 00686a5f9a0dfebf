// The cards of a word deck, which are tiles of text that the browser lays out.

import { make } from "./dom.js";

const SMALLEST = 12; // Font sizes in pixels. What does not fit at the smallest is scrolled to.
const LARGEST = 26;

export function written(face) {
  const text = Object.assign(make("span", "text", face), { dir: "auto" });
  text.classList.toggle("korean", /\p{Script=Hangul}/u.test(face));
  text.classList.toggle("picture", /^\p{Extended_Pictographic}\P{L}{0,7}$/u.test(face));
  return text;
}

// Gives each spread of tiles the largest size at which all of it is in sight and no word is cut.
export function fitWords() {
  const spreads = [...document.querySelectorAll(".spread:has(.word)")];
  // First each asks for the height that it needs, which words.css gives it if it can.
  for (const spread of spreads) {
    setSize(spread, SMALLEST);
    spread.style.setProperty("--needed", `${spread.firstChild.offsetHeight}px`);
  }
  for (const spread of spreads) {
    let size = SMALLEST;
    while (size < LARGEST && fitsAt(spread, size + 1)) size += 1;
    setSize(spread, size);
  }
}

function setSize(spread, size) {
  spread.style.fontSize = `${size}px`;
  spread.classList.toggle("enlarged", size > SMALLEST);
}

function fitsAt(spread, size) {
  setSize(spread, size);
  const isWhole = (text) => text.scrollWidth <= text.clientWidth;
  const texts = [...spread.querySelectorAll(".text")];
  return spread.firstChild.offsetHeight <= spread.clientHeight && texts.every(isWhole);
}
