// The lecturer's side of a live class. This browser alone has the room's key.

import { loadStylesheets } from "../../../stage/assets.js";
import { setText } from "../../../stage/dom.js";
import { saveFile } from "../../../stage/files.js";
import { pause, Refusal, Remembered, request, secret } from "./requests.js";
import { WallPanel } from "./wall_panel.js";

/** @import { Stage } from "../../../stage/stage.js" */
/** @import { Command, Lectern as Held, Order, Wall } from "../../../stage/wire.js" */

const POLL = 350;
const FIRST_ROW = -1_000_000; // a phone's point is this row plus its seat, clear of the lecturer's own

export class Lectern {
  /** @type {Stage | undefined} */
  stage;
  /** @type {Wall | null} */
  wall = null;
  /** @type {Map<number, string>} The points that the engine has been given, by row. */
  placed = new Map();
  count = { phones: 0, answers: 0 };
  problem = "";
  isShown = true;
  panel = new WallPanel(this);

  /**
   * @param {URL} root The app's.
   * @param {Remembered} leading Whether this tab is the one that the phones follow.
   * @param {(held: Held) => void} tell Takes the key and an order to the lecturer's engine.
   */
  constructor(root, leading, tell) {
    this.root = root;
    this.leading = leading;
    this.tell = tell;
    this.key = new Remembered("localStorage", `key ${root.pathname}`);
    this.removed = new Remembered("localStorage", `removed ${root.pathname}`);
    loadStylesheets([new URL("./wall.css", import.meta.url).href]);
    this.poll();
  }

  /** A class that this browser has already is taken up again, unless a new one is wanted. */
  open(isNew = false) {
    if (isNew || !this.key.value) [this.key.value, this.removed.value] = [secret(), ""];
    this.count = { phones: 0, answers: 0 };
    this.leading.value = "yes";
    this.isShown = true;
    this.order({ do: "open" });
  }

  /** @param {Order | null} order */
  order(order) {
    const turn = this.wall?.turn ?? 0;
    // With the time, so that the host sees a change even if the same order is given again.
    this.tell({
      key: this.key.value,
      root: this.root.href,
      time: Date.now(),
      order: order && { ...order, turn },
    });
  }

  /** The heading's button. */
  toggle() {
    if (!this.wall && !(this.problem && this.isShown)) return this.open();
    this.isShown = !this.isShown;
    this.lay();
  }

  /**
   * Before the stage draws the state that came with `wall`.
   * @param {Wall | null} wall
   * @param {string} problem
   */
  take(wall, problem) {
    const [before, asked] = [this.wall?.asked, wall?.asked];
    if (before?.round !== asked?.round) {
      this.placed.clear();
      this.count.answers = 0;
      // A lesson's panel makes way for its next step. The lecturer's own leads back to what can be asked.
      this.isShown = Boolean(asked) || Boolean(before?.text) || Boolean(wall?.is_over);
      if (before?.kind === "point") this.stage?.toolbar.choose("move");
    }
    this.wall = wall;
    this.problem = problem;
    this.panel.showCount(this.count);
    if (!wall && !problem) this.leading.value = ""; // the room has been deleted
  }

  /** @param {Stage} stage */
  attach(stage) {
    if (this.stage !== stage) stage.node.addEventListener("click", (event) => this.choosePoint(event));
    this.stage = stage;
    setText(this.panel.problem, this.problem);
    if (this.wall) this.panel.show(this.wall);
    this.lay();
  }

  lay() {
    const { stage, wall, panel } = this;
    if (!stage) return;
    const isShown = Boolean(stage.state.presenting && this.isShown && (wall || this.problem));
    setText(stage.heading.askClass, wall && !wall.is_over ? `Class ${wall.code}` : "Ask the class");
    stage.heading.askClass.ariaPressed = String(isShown);
    stage.node.classList.toggle("with-class", isShown);
    if (!isShown) panel.node.remove();
    else if (!stage.node.contains(panel.node)) stage.words.node.after(panel.node);
  }

  /** @param {MouseEvent} event */
  choosePoint({ target, clientX, clientY }) {
    const panel = this.stage?.panels[0];
    if (this.wall?.asked?.phase !== "placing" || !panel?.frame || target !== panel.sheet) return;
    const { left, top } = panel.node.getBoundingClientRect();
    this.order({ do: "next", at: panel.frame.toData(clientX - left, clientY - top) });
  }

  next() {
    this.order({ do: "next" });
  }

  /**
   * Whether the class takes this command in place of the engine: the clicker first shows the results.
   * @param {Command} command
   */
  takes(command) {
    const asked = this.wall?.asked;
    if (command.do === "erase" && asked?.kind === "point")
      this.removed.value += command.ids.map((row) => `[${asked.round} ${row}]`).join("");
    if (command.do !== "step" || command.by < 0 || !asked || !this.stage?.state.presenting) return false;
    if (!asked.text && !(asked.phase === "open" && (this.count.answers || asked.is_again))) return false;
    this.isShown = true;
    this.next();
    return true;
  }

  /** @param {string} route */
  fetch(route) {
    return request(new URL(`join/wall/${route}`, this.root), { "X-Room-Key": this.key.value });
  }

  async poll() {
    for (; ; await pause(POLL)) {
      if (!this.wall || this.wall.is_over) continue;
      const { asked } = this.wall;
      try {
        const count = await (await this.fetch(`count?round=${asked?.round ?? ""}`)).json();
        if (asked?.round !== this.wall?.asked?.round) continue;
        this.count = count;
        this.panel.showCount(count);
        const isComplete = asked?.kind === "point" && this.place(asked.round, count.points);
        if (isComplete && asked.phase !== "open") this.order({ do: "close" });
      } catch (error) {
        if (error instanceof Refusal) this.order(null);
        this.panel.showCount(null);
      }
    }
  }

  /**
   * Gives the engine the points that are new or have moved. Returns whether it had them all.
   * @param {number} round
   * @param {Record<string, [number, number[]]>} points By the seat.
   */
  place(round, points) {
    const channel = this.stage?.channel;
    if (!channel || channel.isBusy) return false;
    const removed = this.removed.value;
    const rows = Object.entries(points)
      .map(
        ([seat, [label, at]]) => /** @type {[number, number, number[]]} */ ([FIRST_ROW + +seat, label, at]),
      )
      .filter((row) => this.placed.get(row[0]) !== String(row) && !removed.includes(`[${round} ${row[0]}]`));
    for (const row of rows) this.placed.set(row[0], String(row));
    if (rows.length) channel.enqueue({ do: "place", rows });
    return !rows.length;
  }

  async download() {
    try {
      saveFile("class-answers.csv", await (await this.fetch("answers")).blob());
    } catch (error) {
      setText(
        this.panel.problem,
        `The answers could not be fetched. ${/** @type {Error} */ (error).message}`,
      );
    }
  }
}
