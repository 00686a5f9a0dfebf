// Matches in the browser's storage. Each has its own key, so a new match never replaces another.
//
// A save is { title, language, lesson, time, is_over, table }. Only Python reads `table`, which is
// JSON text. A save from 2.0 has no language and no lesson.

const PREFIX = "oldmaid-match-";

const unsaved = new Map(); // What storage refused. It lasts as long as the page.
const known = new Map(); // What was stored when this tab last claimed or wrote each match.

export const newKey = () => PREFIX + crypto.getRandomValues(new BigUint64Array(1));
export const isUnsaved = (key) => unsaved.has(key);
export const anyUnsaved = () => unsaved.size > 0;

// Where storage is turned off, even to name localStorage throws.
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

const stored = (key) => storage()?.getItem(key) ?? null;

// Returns null if there is no such save. One that is damaged comes back empty.
export function read(key) {
  const text = unsaved.get(key) ?? stored(key);
  try {
    return text === null ? null : { ...JSON.parse(text) };
  } catch {
    return {};
  }
}

// Reads a save in order to play on from it.
export function claim(key) {
  known.set(key, stored(key));
  return read(key);
}

export function write(key, save) {
  const text = JSON.stringify({ ...save, time: Date.now() });
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
  known.set(key, stored(key));
}

// Whether another tab has written or removed this match in the meantime.
export function isTaken(key) {
  return known.has(key) && stored(key) !== known.get(key);
}

export function remove(key) {
  unsaved.delete(key);
  storage()?.removeItem(key);
}

// Every save with its key, the latest first.
export function all() {
  const keys = new Set([...unsaved.keys(), ...Object.keys(storage() ?? {})]);
  return [...keys]
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => ({ ...read(key), key }))
    .sort((a, b) => b.time - a.time);
}
