// What this browser remembers. Where storage is refused or full, it forgets when the page closes.

const fallback = {};

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`blackjack.${key}`)) ?? fallback[key];
  } catch {
    return fallback[key];
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`blackjack.${key}`, JSON.stringify(value));
  } catch {
    fallback[key] = value;
  }
}
