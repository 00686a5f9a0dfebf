// What this tab remembers across a reload. Where storage is off or full, it just forgets.

const fullKey = (key) => `${location.pathname}${location.search} ${key}`;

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
