// Resolves once the stage's stylesheet applies, so that nothing is measured without it.

export const styled = new Promise((resolve) => {
  const href = new URL("stage.css", import.meta.url);
  document.head.append(
    Object.assign(document.createElement("link"), {
      rel: "stylesheet",
      href,
      onload: resolve,
      onerror: resolve,
    }),
  );
});
