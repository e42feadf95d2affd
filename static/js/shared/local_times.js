// The server writes times in UTC, and this puts them in the reader's zone.

const BRIEF = { dateStyle: "medium", timeStyle: "short" };
const TO_COME = {
  weekday: "long",
  day: "numeric",
  month: "long",
  year: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
};

// The page's language as the reader's own region writes it: "en-GB" has the day first, and 24 hours.
function ownLocale() {
  const { lang } = document.documentElement;
  const writing = (tag) => {
    try {
      const { language, script } = new Intl.Locale(tag).maximize();
      return `${language}-${script}`;
    } catch {
      return tag; // some systems name a locale in a form of their own
    }
  };
  return navigator.languages.find((tag) => writing(tag) === writing(lang)) ?? lang;
}

export function showLocalTimes() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    const style = { ...(time.matches(".to-come") ? TO_COME : BRIEF), numberingSystem: "latn", calendar: "gregory" };
    time.textContent = new Date(time.dateTime).toLocaleString(ownLocale(), style);
  }
}
