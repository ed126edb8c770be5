// A clock that moves only when told. Node.js 18, which Debian 12 has, miscounts in its own `mock.timers`.

import { mock } from "node:test";

export const settle = () => new Promise((resolve) => globalThis.setImmediate(resolve));

/** Returns a function that lets time pass. `mock.restoreAll` gives the real clock back. */
export function stopClock() {
  let now = 10_000;
  const timers = new Set();
  mock.method(performance, "now", () => now);
  mock.method(globalThis, "clearTimeout", (timer) => timers.delete(timer));
  mock.method(globalThis, "setTimeout", (ring, delay) => {
    const timer = { ring, due: now + delay };
    timers.add(timer);
    return timer;
  });
  return (milliseconds) => {
    now += milliseconds;
    for (const timer of [...timers]) if (timer.due <= now && timers.delete(timer)) timer.ring();
    return settle();
  };
}
