// Which shortcut a key press means. What the key says comes first; on a layout without Latin letters, its place stands
// in for its letter.

function lettersOf({ key, code }) {
  const said = key.normalize("NFKC").replace("؟", "?").toUpperCase();
  const hasNoLatin = /^(Process|Unidentified)$/.test(key) || /^[^\p{ASCII}\p{Script=Latin}]+$/u.test(key);
  return hasNoLatin && code.startsWith("Key") ? [said, code.slice(3)] : [said];
}

export function controlFor(event) {
  const shortcuts = [...document.querySelectorAll("[aria-keyshortcuts]:not(:disabled)")];
  const withLetter = (letter) => shortcuts.find((control) => control.getAttribute("aria-keyshortcuts") === letter);
  return lettersOf(event).map(withLetter).find(Boolean);
}
