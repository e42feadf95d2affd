// What this browser remembers, and what only this tab does. Where storage is refused or full, it forgets when the page
// closes.

function shelf(storageName) {
  const fallback = {};
  return {
    recall(key) {
      try {
        return fallback[key] ?? JSON.parse(window[storageName].getItem(`blackjack.${key}`)) ?? undefined;
      } catch {
        return undefined;
      }
    },
    remember(key, value) {
      try {
        window[storageName].setItem(`blackjack.${key}`, JSON.stringify(value));
        delete fallback[key];
      } catch {
        fallback[key] = value;
      }
    },
  };
}

export const { recall, remember } = shelf("localStorage");
export const thisTab = shelf("sessionStorage");
