// The stage: shows the picture that Python drew, and reports what the user does to it.

import { mirrorAddress } from "./address.js";
import { Channel } from "./channel.js";
import { element, iconButton, isNews, reconcile, setText } from "./dom.js";
import { longestTick } from "./frame.js";
import { LessonBar, listenToKeys } from "./lesson.js";
import { Panel } from "./panel.js";
import { Player, Slider } from "./sliders.js";
import { styled } from "./styles.js";
import { onThemeChange, readTheme } from "./theme.js";
import { Toolbar } from "./toolbar.js";
import { Words } from "./words.js";

const REST_DELAY = 350;
const CAMERA_DELAY = 400;
const SMALLEST_TEXT = 0.6;

let current = null;

// Streamlit calls this anew whenever the data changes, so the stage lives on in its node.
export async function show({ parentElement, setStateValue }, state) {
  await styled;
  if (!parentElement.isConnected) return;
  if (current?.node.parentElement !== parentElement) {
    current?.dispose();
    current = new Stage(parentElement);
  }
  current.receive(state, (queue) => setStateValue("queue", queue));
}

class Stage {
  constructor(parent) {
    Object.assign(this, { pointed: null, sketch: null, panels: [], paints: 0, life: new AbortController() });
    this.complain = (text) => setText(this.message, text);
    this.channel = new Channel(
      (picture) => this.show(picture, false),
      () => this.showBusy(),
    );
    this.toolbar = new Toolbar(this.channel);
    this.words = new Words(this.channel, this.complain);
    this.lesson = new LessonBar(this.channel);
    this.message = element("p", { class: "message", role: "alert", onclick: () => this.complain("") });
    this.grid = element("div", { class: "panels" });
    this.buttons = element("div", { class: "buttons" });
    this.sliders = element("div", { class: "sliders" });
    const leave = iconButton("close_fullscreen", "Leave presenter mode (Escape)", () =>
      this.channel.commit({ do: "present", on: false }),
    );
    leave.classList.add("leave");
    const board = element(
      "div",
      { class: "board" },
      this.toolbar.node,
      this.toolbar.legend,
      this.grid,
      this.sliders,
      this.buttons,
      this.message,
    );
    const body = element("div", { class: "body" }, board, this.words.node);
    this.node = element(
      "div",
      { class: "stage", "data-testid": "stage", "data-paints": 0 },
      this.lesson.node,
      body,
      leave,
    );
    this.node.stage = this;
    parent.append(this.node);
    onThemeChange(this.node, () => this.restyle());
    window.addEventListener("resize", () => this.restyle(), this.life);
    document.fonts.addEventListener("loadingdone", () => this.restyle(), this.life);
    listenToKeys(this, this.life.signal);
  }

  receive(state, send) {
    const before = this.state;
    this.state = state;
    const isLatest = this.channel.receive(state, send);
    const lost = mirrorAddress(state);
    if (lost) this.channel.commit({ do: "follow", query: lost });
    if (lost && before) return;
    this.complain(state.message);
    this.toolbar.showState(state);
    this.lesson.show(state.lesson);
    this.node.classList.toggle("teaching", Boolean(state.lesson));
    this.node.classList.toggle("presenting", state.presenting);
    if (!this.isTurning && !this.channel.isBusy) this.camera = state.camera;
    if (before?.presenting !== state.presenting) this.theme = readTheme(this.node, state.presenting);
    if (!this.channel.isBusy) this.sketch = null;
    if (isLatest) this.show(state.picture, !this.channel.isBusy);
    if (before && state.export && String(state.export) !== String(before.export))
      this.export(state.export[1]);
  }

  async export(kind) {
    try {
      await (await import("./export.js")).exportPicture(this, kind);
    } catch (error) {
      this.complain(`The picture could not be saved. ${error.message}`);
    }
  }

  // A legend or sentence that grows a line in mid-gesture must not move the plot under the pointer.
  showBusy() {
    if (!isNews(this.node, this.channel.isBusy)) return;
    this.node.setAttribute("aria-busy", this.channel.isBusy);
    const parts = [this.toolbar.legend, this.grid];
    const locks = parts.map((part) =>
      this.channel.current ? `flex: none; height: ${part.getBoundingClientRect().height}px` : "",
    );
    parts.forEach((part, index) => (part.style.cssText = locks[index]));
  }

  restyle() {
    if (!this.picture || !this.node.isConnected) return;
    this.theme = readTheme(this.node, this.state.presenting);
    this.draw(!this.channel.isBusy);
  }

  async show(picture, isSettled) {
    this.picture = picture;
    await this.draw(isSettled);
    this.node.dataset.paints = ++this.paints;
  }

  async draw(isSettled) {
    const { picture, theme } = this;
    const [main, side] = [false, true].map((isSide) =>
      picture.panels.filter((panel) => panel.side === isSide),
    );
    const isStack =
      main.length <= 3 &&
      main.some(({ features }) => features === 1) &&
      main.every(({ axes }) => axes[0].title === main[0].axes[0].title);
    Object.assign(this.node.dataset, {
      theme: theme.mode,
      panels: main.length,
      layout: main.length > 1 && !isStack ? "wide" : "tall",
    });
    this.toolbar.show(picture, theme);
    this.showControls(isSettled);
    const worded = this.words.show(picture, isSettled);
    const kept = (parent, panels) =>
      reconcile(
        parent,
        panels,
        ({ axes }, index) => `${index} ${axes.length}`,
        () => new Panel(this),
      );
    this.panels = [...kept(this.grid, main), ...kept(this.words.charts, side)];
    if (isSettled) this.panels.forEach((panel) => panel.measure());
    const description = [
      picture.problem || picture.sentence,
      ...picture.headline.map((pair) => `${pair.join(": ")}.`),
    ].join(" ");
    const tickLetters = isStack ? Math.max(4, ...main.map(longestTick)) : undefined;
    // A stack names its shared axis once, at the bottom.
    const untitled = (panel) => ({ ...panel, axes: panel.axes.with(0, { ...panel.axes[0], title: "" }) });
    const stacked = main.map((panel, index) =>
      isStack && index < main.length - 1 ? untitled(panel) : panel,
    );
    const drawn = [...stacked, ...side].map((panel, index) =>
      this.panels[index].show(panel, panel.side ? undefined : tickLetters, description),
    );
    this.restSoon();
    if (isSettled) worded.then(() => this.fitWords());
    await Promise.all(drawn);
  }

  showControls(isSettled) {
    const { sliders, buttons } = this.picture;
    const create = ({ player }) => new (player ? Player : Slider)(this.channel, this.complain);
    const parts = reconcile(
      this.sliders,
      sliders,
      ({ path, of, player }) => `${path} ${of?.[0]} ${player}`,
      create,
    );
    parts.forEach((part, index) => part.show(sliders[index], isSettled));
    this.player = parts.find((part) => part instanceof Player);
    reconcile(
      this.buttons,
      buttons,
      ({ label }, index) => `${index} ${label}`,
      ({ label }) => ({ node: element("button", { type: "button" }, label) }),
    ).forEach(({ node }, index) => {
      const { changes, selected } = buttons[index];
      node.onclick = () => this.channel.commit({ do: "press", changes });
      if (isNews(node, selected) && selected !== null) node.setAttribute("aria-pressed", selected);
    });
  }

  // On a projector nothing may scroll, so the words shrink until they fit.
  fitWords() {
    const { node } = this.words;
    node.style.fontSize = "";
    const overflows = () =>
      node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1;
    for (let size = 0.95; this.state.presenting && size >= SMALLEST_TEXT && overflows(); size -= 0.05) {
      node.style.fontSize = `${size}em`;
      this.words.fitFormulas();
    }
  }

  restSoon() {
    clearTimeout(this.resting);
    this.resting = setTimeout(
      () => this.channel.isBusy || this.panels.forEach((panel) => panel.rest().catch(console.warn)),
      REST_DELAY,
    );
  }

  point(id) {
    if (id === this.pointed) return;
    this.pointed = id;
    this.panels.forEach((panel) => panel.mark());
  }

  setSketch(sketch) {
    this.sketch = sketch;
    sketch.panel.mark();
  }

  moveCamera(camera) {
    if (String(camera) === String(this.camera)) return;
    Object.assign(this, { camera, isTurning: true });
    clearTimeout(this.turning);
    this.turning = setTimeout(() => {
      this.isTurning = false;
      this.channel.enqueue({ do: "camera", at: this.camera });
    }, CAMERA_DELAY);
  }

  dispose() {
    this.life.abort();
    this.player?.dispose();
    this.panels.forEach((panel) => panel.dispose());
  }
}
