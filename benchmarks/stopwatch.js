// Notes when the pointer last acted, and when each frame with a new picture had been rendered.

// The stage counts its pictures. The baseline's is new when its contour lines are.
const picture = () =>
  document.querySelector('[data-testid="stage"]:not([data-paints="0"])')?.dataset.paints ??
  document.querySelector(".contourlevel path")?.getAttribute("d");

window.stopwatch = { input: 0, paints: [] };
performance.setResourceTimingBufferSize(10000);
for (const type of ["pointermove", "pointerup"]) {
  window.addEventListener(type, (event) => (stopwatch.input = event.timeStamp), true);
}

// A message posted as a frame begins is delivered once that frame has been rendered.
const rendered = new MessageChannel();
rendered.port1.onmessage = () => stopwatch.paints.push(performance.now());
let shown;
requestAnimationFrame(function watch() {
  const now = picture();
  if (now && now !== shown) {
    shown = now;
    rendered.port2.postMessage(null);
  }
  requestAnimationFrame(watch);
});
