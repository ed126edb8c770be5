// The stage: shows the picture that the engine drew, and reports what the user does to it.

import { Channel } from "./channel.js";
import { Choices } from "./choices.js";
import { element, isNews, reconcile, setText } from "./dom.js";
import { Filling } from "./filling.js";
import { Heading } from "./heading.js";
import { openHelp } from "./help.js";
import { Invitation } from "./invitation.js";
import { listenToKeys } from "./keys.js";
import { LessonBar } from "./lessons/lesson_bar.js";
import { Marker } from "./lessons/marker.js";
import { Writer } from "./lessons/writer.js";
import { Notice } from "./notice.js";
import { Panel } from "./panel.js";
import { isSideways, Plots } from "./plots.js";
import { Pointing } from "./pointing.js";
import { Readout } from "./readout.js";
import { Player, Slider } from "./sliders.js";
import { Status } from "./status.js";
import { onThemeChange, publishColors, readTheme } from "./theme.js";
import { Toolbar } from "./toolbar.js";
import { Words } from "./words.js";

/** @import { Assets } from "./assets.js" */
/** @import { Host } from "./mount.js" */
/** @import { Dots } from "./sketch.js" */
/** @import { Panel as PanelData, Picture, State } from "./wire.js" */

/** @typedef {{ panel: Panel, dots: Dots }} Sketch A gesture so far, drawn without the engine. */

const REST_DELAY = 350;
const CAMERA_DELAY = 400;
const SMALLEST_TEXT = 0.6;
const NARROW = { usual: 680, presenting: 900 }; // pixels of the stage's own width, under which it has one column

export class Stage {
  /** @type {Panel[]} */
  panels = [];
  /** @type {number | null} The data point under the pointer. */
  pointed = null;
  /** @type {Sketch | null} */
  sketch = null;
  /** @type {Picture | undefined} The one on screen, which may be a preview. */
  picture;
  /** @type {Slider[]} */
  sliderParts = [];
  /** @type {Player | undefined} */
  player;
  /** @type {State["camera"]} */
  camera = null;
  isTurning = false;
  isNarrow = false;
  readout = new Readout();
  pointing = new Pointing(this);
  plots = new Plots();
  paints = 0;
  tasks = 0; // under way outside the channel, such as storing the work
  timers = { resting: 0, turning: 0 };
  life = new AbortController();

  /**
   * @param {Element} parent
   * @param {Host} host
   * @param {Assets} assets
   * @param {State} state
   */
  constructor(parent, host, assets, state) {
    this.host = host;
    this.assets = assets;
    this.state = state;
    /** @param {string} text */
    this.complain = (text) => this.status.complain(text);
    this.channel = new Channel(
      host,
      (picture) => this.show(picture, false),
      () => this.showBusy(),
    );
    this.toolbar = new Toolbar(this.channel, {
      resetCamera: () => this.resetCamera(),
      openHelp: () => openHelp(this.node),
    });
    this.heading = new Heading(
      this.channel,
      (part, isShown) => {
        this.node.classList.toggle(`without-${part}`, !isShown);
        this.restyle();
      },
      host.foldable,
    );
    this.choices = new Choices(this.channel);
    this.invitation = new Invitation(host.isTeaser ? "always" : host.ownsPage ? "once" : "never");
    this.words = new Words(this.channel, this.complain, assets.katex());
    this.lesson = new LessonBar(this.channel, assets.katex());
    this.writer = new Writer(this.channel, assets.katex());
    this.status = new Status(this.channel, this.words.summary);
    this.notice = new Notice(this.channel);
    this.sliders = element("div", { class: "sliders" });
    this.filling = new Filling(this.channel);
    this.status.node.append(this.filling.node);
    const board = element(
      "div",
      { class: "board", onpointerdown: () => this.invitation.dismiss() },
      this.toolbar.node,
      this.toolbar.legend,
      this.plots.node,
    );
    this.beneath = element("div", { class: "beneath" }, this.sliders, this.choices.home);
    this.node = element(
      "div",
      {
        class: host.isTeaser ? "stage teaser" : "stage",
        "data-testid": host.isTeaser ? "teaser" : "stage",
        "data-paints": 0,
        "data-engine": host.previews.engine,
        onrefit: () => this.fitWords(),
      },
      this.lesson.node,
      this.writer.node,
      this.heading.node,
      element("div", { class: "body" }, board, this.beneath, this.status.node, this.words.node),
      this.notice.node,
      this.readout.node,
    );
    this.marker = new Marker(this.channel, this.node);
    parent.append(Object.assign(this.node, { stage: this }));
    this.node.classList.toggle("owns-page", Boolean(host.ownsPage));
    this.theme = this.measure();
    let width = this.node.clientWidth;
    this.observer = new ResizeObserver(([{ target }]) => {
      // In the next frame, since the stage's height may follow.
      if (target.clientWidth !== width) requestAnimationFrame(() => this.restyle());
      width = target.clientWidth;
    });
    this.observer.observe(this.node);
    const scrolled = () => {
      this.readout.hide();
      this.pin();
    };
    window.addEventListener("scroll", scrolled, { capture: true, passive: true, signal: this.life.signal });
    onThemeChange(this.node, () => this.restyle());
    window.addEventListener("resize", () => this.restyle(), this.life);
    document.fonts.addEventListener("loadingdone", () => this.restyle(), this.life);
    listenToKeys(this, this.life.signal);
  }

  /** @param {State} state */
  async receive(state) {
    const before = this.channel.state;
    this.state = state;
    const isLatest = this.channel.receive(state);
    if (this.channel.wasOverruled) this.player?.dispose();
    if (!this.channel.isReturning) this.host.address?.mirror(state);
    this.surround(state);
    if (!this.isTurning && !this.channel.isBusy) this.camera = state.camera;
    if (before?.presenting !== state.presenting) this.theme = this.measure();
    if (!this.channel.isBusy) this.sketch = null;
    const shown = isLatest && this.show(state.picture, !this.channel.isBusy);
    this.filling.show(state.picture.progress);
    if (before && state.export && String(state.export) !== String(before.export))
      this.export(state.export[1]);
    await shown;
  }

  /**
   * Shows all of a state but its picture.
   * @param {State} state
   */
  surround(state) {
    this.complain(state.message);
    this.toolbar.showState(state);
    this.heading.show(state);
    this.host.liveClass?.attach(this);
    this.choices.isNeededAtHome = state.presenting;
    this.choices.settle();
    this.lesson.show(state.lesson, this.node);
    this.marker.show(state.marking);
    this.writer.show(state.draft, state.message);
    this.node.classList.toggle("teaching", Boolean(state.lesson));
    this.host.foldable?.toggleAttribute("data-teaching", Boolean(state.lesson));
    this.node.classList.toggle("presenting", state.presenting);
  }

  /** @param {NonNullable<State["export"]>[1]} kind */
  async export(kind) {
    try {
      if (kind === "choose") (await import("./export_dialog.js")).openExportDialog(this);
      else await (await import("./export.js")).exportPicture(this, kind);
    } catch (error) {
      this.complain(`The picture could not be saved. ${/** @type {Error} */ (error).message}`);
    }
  }

  /** @param {Promise<unknown>} task */
  async stayBusyUntil(task) {
    this.tasks++;
    this.showBusy();
    await Promise.allSettled([task]);
    this.tasks--;
    this.showBusy();
  }

  showBusy() {
    if (!isNews(this.node, [this.channel.isBusy, this.tasks > 0])) return;
    this.node.setAttribute("aria-busy", String(this.channel.isBusy || this.tasks > 0));
    this.holdStill(this.channel.current !== null);
  }

  /**
   * A legend or sentence that grows a line in mid-gesture must not move the plot under the pointer.
   * @param {boolean} isHeld
   */
  holdStill(isHeld) {
    const parts = [this.toolbar.legend, this.plots.node];
    const heights = parts.map((part) => (isHeld ? `${part.getBoundingClientRect().height}px` : ""));
    for (const [index, { style }] of parts.entries())
      Object.assign(style, { height: heights[index], flex: heights[index] && "none" });
  }

  // The columns follow the stage's own width, whatever the host puts beside it. Returns the theme to suit.
  measure() {
    const { node, state } = this;
    this.isNarrow = node.clientWidth < NARROW[state.presenting ? "presenting" : "usual"];
    this.isNarrow ||= Boolean(this.host.ownsPage) && isSideways() && !state.presenting;
    node.classList.toggle("narrow", this.isNarrow);
    node.style.setProperty("--width", `${node.clientWidth}px`);
    return readTheme(node, state.presenting);
  }

  pin() {
    this.plots.pin(Boolean(this.isNarrow && this.host.ownsPage && !this.state.presenting));
  }

  restyle() {
    if (!this.picture || !this.node.isConnected) return;
    this.theme = this.measure();
    return this.draw(this.picture, !this.channel.isBusy).catch((error) => this.apologise(error));
  }

  /** @param {Error} error */
  apologise(error) {
    this.complain(`The picture could not be drawn. ${error.message}`);
  }

  /**
   * @param {Picture} picture
   * @param {boolean} isSettled
   */
  async show(picture, isSettled) {
    this.picture = picture;
    try {
      await this.draw(picture, isSettled);
    } catch (error) {
      this.apologise(/** @type {Error} */ (error));
      throw error;
    }
    Object.assign(this.node.dataset, { paints: ++this.paints, engine: this.host.previews.engine });
  }

  /**
   * @param {Picture} picture
   * @param {boolean} isSettled
   */
  async draw(picture, isSettled) {
    const { theme } = this;
    const [main, side] = [false, true].map((isSide) =>
      picture.panels.filter((panel) => panel.side === isSide),
    );
    this.plots.prepare(main);
    if (this.node.dataset.theme !== theme.mode) publishColors(this.node, theme);
    Object.assign(this.node.dataset, { theme: theme.mode, panels: main.length, charts: side.length });
    this.node.classList.toggle("few", this.plots.isFew);
    this.node.classList.toggle("enlarged", picture.enlarged !== null);
    this.words.showKey(picture, theme);
    this.readout.hide();
    this.plots.scale.reserve(main, theme);
    this.toolbar.show(picture, theme);
    // Most frames of a drag change none of this.
    if (isNews(this.beneath, [picture.sliders, picture.buttons, picture.problem, isSettled]) || isSettled) {
      this.status.show(picture, this.isNarrow && Boolean(this.host.ownsPage));
      this.choices.node.dataset.theme = theme.mode;
      this.showControls(picture, isSettled);
    }
    const worded = this.words.show(picture, isSettled);
    /** @type {(parent: Element, panels: PanelData[]) => Panel[]} */
    const kept = (parent, panels) =>
      reconcile(
        parent,
        panels,
        ({ axes }, index) => `${index} ${axes.length}`,
        (panel) => new Panel(this, panel),
      );
    const hadFocus = this.panels.some(({ enlarge }) => enlarge.node.matches(":focus"));
    this.panels = [...kept(this.plots.grid, main), ...kept(this.words.charts, side)];
    if (hadFocus && !this.node.matches(":focus-within"))
      this.panels[0]?.enlarge.node.focus({ preventScroll: true });
    for (const [index, { equal, axes }] of side.entries()) {
      const { node } = this.panels[main.length + index];
      node.classList.toggle("square", equal || axes.length === 3 || !axes[0].ticks.length);
      node.style.setProperty("--rows", String(axes[1].title ? 0 : axes[1].ticks.length)); // if they are named
    }
    if (isSettled) {
      this.pin();
      this.plots.arrange();
      for (const panel of this.panels) panel.measure();
    }
    const description = [
      picture.problem || picture.sentence,
      ...picture.headline.map((pair) => `${pair.join(": ")}.`),
    ].join(" ");
    const drawn = [...main, ...side].map((panel, index) =>
      this.panels[index].show(panel, this.plots.placeOf(panel), description),
    );
    this.placeExtras();
    this.restSoon();
    if (isSettled) worded.then(() => this.fitWords());
    await Promise.all(drawn);
  }

  /**
   * @param {Picture} picture
   * @param {boolean} isSettled
   */
  showControls({ sliders, buttons, problem }, isSettled) {
    const parts = reconcile(
      this.sliders,
      sliders,
      ({ path, of, player }) => `${path} ${of?.[0]} ${player}`,
      ({ player }) => new (player ? Player : Slider)(this.channel, this.complain),
    );
    for (const [index, part] of parts.entries()) part.show(sliders[index], isSettled);
    this.sliderParts = parts;
    this.beneath.classList.toggle("many", parts.length > 1);
    this.player = parts.find((part) => part instanceof Player);
    this.choices.show(problem ? [] : buttons); // the ways out of a problem stand under its words
  }

  // On a projector nothing may scroll, so the words shrink until they fit.
  fitWords() {
    const { node } = this.words;
    node.style.fontSize = "";
    this.words.fitFormulas();
    const overflows = () =>
      node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1;
    for (
      let size = 0.95;
      this.state.presenting && !this.isNarrow && size >= SMALLEST_TEXT && overflows();
      size -= 0.05
    ) {
      node.style.fontSize = `${size}em`;
      this.words.fitFormulas();
    }
  }

  // What stands on or against the panels' frames.
  placeExtras() {
    const main = this.panels.filter(({ panel }) => !panel.side);
    this.plots.scale.place(main, this.theme);
    this.lesson.mark(main[0]);
    setText(
      this.words.displaced,
      this.panels
        .map(({ displaced }) => displaced)
        .filter(Boolean)
        .join(" "),
    );
    const mayInvite = this.toolbar.tool === "move" && !(this.state.presenting || this.state.lesson);
    this.invitation.show(mayInvite ? main : []);
  }

  restSoon() {
    clearTimeout(this.timers.resting);
    const rest = () => {
      if (!this.channel.isBusy && !this.host.isTeaser)
        for (const panel of this.panels) panel.rest().catch(console.warn);
    };
    // The first picture follows no gesture, so there is no next one to wait for.
    this.timers.resting = setTimeout(rest, this.paints > 1 ? REST_DELAY : 0);
  }

  /** @param {number | null} id */
  point(id) {
    if (id === this.pointed) return;
    this.pointed = id;
    for (const panel of this.panels) panel.mark();
  }

  /** @param {Sketch} sketch */
  setSketch(sketch) {
    this.sketch = sketch;
    sketch.panel.mark();
  }

  /** @param {number[]} camera */
  moveCamera(camera) {
    if (String(camera) === String(this.camera)) return;
    Object.assign(this, { camera, isTurning: true });
    this.point(null);
    this.readout.hide();
    clearTimeout(this.timers.turning);
    this.timers.turning = setTimeout(() => {
      this.isTurning = false;
      this.channel.enqueue({ do: "camera", at: camera });
    }, CAMERA_DELAY);
  }

  resetCamera() {
    clearTimeout(this.timers.turning);
    if (!this.camera) return;
    Object.assign(this, { camera: null, isTurning: false });
    for (const panel of this.panels) panel.aim();
    this.channel.commit({ do: "camera", at: null });
  }

  dispose() {
    this.life.abort();
    this.observer.disconnect();
    this.plots.dispose();
    this.choices.dispose();
    this.status.dispose();
    this.player?.dispose();
    this.channel.dispose();
    for (const timer of Object.values(this.timers)) clearTimeout(timer);
    for (const panel of this.panels) panel.dispose();
    this.node.remove();
  }
}
