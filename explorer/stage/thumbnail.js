// A small still picture, for the home page.

import { element } from "./dom.js";
import { frameOf } from "./frame.js";
import { paint } from "./painter.js";
import { styled } from "./styles.js";
import { onThemeChange, readTheme } from "./theme.js";

export async function show({ parentElement }, { panel, label }) {
  await styled;
  if (parentElement.querySelector(".thumbnail")) return;
  const canvas = element("canvas", { class: "thumbnail", role: "img", "aria-label": label });
  const bare = { ...panel, bare: true };
  const draw = () => {
    const theme = { ...readTheme(canvas, false), scale: 0.7 };
    paint(canvas, bare, frameOf(bare, canvas.clientWidth, canvas.clientHeight, theme), theme);
  };
  parentElement.append(canvas);
  onThemeChange(parentElement, draw);
  new ResizeObserver(draw).observe(canvas);
}
