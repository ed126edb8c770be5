// A student's answers outlast the tab, so that a lesson can be finished another day.

const PREFIX = "boundary-explorer progress ";
export const DAYS_ANSWERS_KEPT = 90;
const DAY = 86_400_000;

const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));

/**
 * Returns whether the browser took it.
 * @param {string} lesson
 * @param {string} progress
 */
export function keepProgress(lesson, progress) {
  try {
    localStorage.setItem(PREFIX + lesson, `${Date.now()} ${progress}`);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} lesson */
export function keptProgress(lesson) {
  try {
    for (const key of keys())
      if (Date.now() - Number.parseInt(localStorage[key], 10) > DAYS_ANSWERS_KEPT * DAY)
        localStorage.removeItem(key);
    return localStorage.getItem(PREFIX + lesson)?.replace(/^\d+ /, "");
  } catch {
    return undefined; // storage is refused
  }
}

export function forgetProgress() {
  for (const key of keys()) localStorage.removeItem(key);
}
