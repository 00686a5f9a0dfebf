// What this tab remembers across a reload. Where storage is off or full, it just forgets.

// A table is known by its address, or by the name of the frame that it is in.
const fullKey = (key) => `${location.pathname}${window.name} ${key}`;

export function remember(key, value) {
  try {
    sessionStorage.setItem(fullKey(key), JSON.stringify(value));
  } catch {
    // The game goes on without it.
  }
}

export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(fullKey(key)));
  } catch {
    return null;
  }
}
