// The two ways to Python: previews while a gesture lasts, and commands that change the scene for good.

const PREVIEW_ADDRESS = new URL("../../preview", import.meta.url);
const SCENE_ACTIONS = ["press", "slide", "drag", "add", "move", "relabel", "erase", "zoom"];
const MOST_ACTIONS = 50;
const PAUSES = { busy: 120, unreachable: 3000 };
const RELEASE_DELAY = 300;
const PREVIEW_TIMEOUT = 4000;

let lastNumber = 0;

export class Channel {
  // `show` draws a previewed picture, and `onChange` is told when the channel gets busy or falls quiet.
  constructor(show, onChange) {
    Object.assign(this, { show, onChange, pending: [], current: null, era: 0, pausedUntil: 0 });
  }

  get isBusy() {
    return this.current !== null || this.pending.length > 0;
  }

  get isLive() {
    return this.state.live && !this.isTooHeavy && performance.now() >= this.pausedUntil - PAUSES.busy;
  }

  // What has been done to the last settled scene.
  get actions() {
    const commands = [...this.pending.map(([, command]) => command), this.current?.action];
    return commands.filter((command) => command && command.do !== "camera");
  }

  get canAsk() {
    const { actions } = this;
    return (
      this.isLive &&
      actions.length > 0 &&
      actions.length <= MOST_ACTIONS &&
      actions.every((action) => SCENE_ACTIONS.includes(action.do))
    );
  }

  // Takes what the page has settled on. Returns whether its picture is the latest there is.
  receive(state, send) {
    if (this.state && this.state.token !== state.token) this.pending = [];
    if (this.state?.scene !== state.scene) this.isTooHeavy = false;
    Object.assign(this, { state, send });
    lastNumber = Math.max(lastNumber, state.acknowledged);
    this.pending = this.pending.filter(([number]) => number > state.acknowledged);
    const isLatest = !this.isBusy || !this.isLive;
    if (isLatest) this.era++; // previews still on their way are now out of date
    this.onChange();
    return isLatest;
  }

  // `owner` tells one gesture from the next, which commits it.
  preview(action, owner) {
    if (this.current && this.current.owner !== owner) this.release(this.current.owner);
    this.current = { action, owner };
    this.onChange();
    return this.refresh();
  }

  release(owner) {
    if (this.current?.owner !== owner) return;
    const { action } = this.current;
    this.current = null;
    this.enqueue(action);
  }

  // For keys and steps, which come in bursts.
  releaseSoon(owner) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.release(owner), this.isLive ? RELEASE_DELAY : 0);
  }

  keepHolding() {
    clearTimeout(this.timer);
  }

  commit(command) {
    if (this.current) this.release(this.current.owner);
    this.enqueue(command);
  }

  enqueue(command) {
    this.pending.push([++lastNumber, command]);
    this.send({ token: this.state.token, commands: [...this.pending] });
    this.onChange();
  }

  // One request is in flight at a time, and the next asks for the latest state only.
  async refresh() {
    this.isStale = true;
    this.flight ??= this.fly()
      .then(() => this.showWaiting())
      .finally(() => {
        this.flight = null;
        if (this.isStale && this.canAsk) this.refresh();
      });
    await this.flight;
  }

  async fly() {
    while (this.isStale && this.canAsk) {
      const wait = this.pausedUntil - performance.now();
      if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
      if (!this.canAsk) return;
      this.isStale = false;
      const { era, actions } = this;
      const answer = this.request(actions);
      await this.showWaiting(); // Python works on the next picture while this one is painted
      this.waiting = { picture: await answer, era };
    }
  }

  async showWaiting() {
    const { picture, era } = this.waiting ?? {};
    this.waiting = null;
    if (picture && era === this.era) await this.show(picture);
  }

  async request(actions) {
    const { scene, rows } = this.state;
    this.state.rowsText ??= JSON.stringify(rows);
    try {
      const response = await fetch(PREVIEW_ADDRESS, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: `{"scene":${scene},"rows":${this.state.rowsText},"actions":${JSON.stringify(actions)}}`,
        signal: AbortSignal.timeout(PREVIEW_TIMEOUT),
      });
      if (response.ok) return await response.json();
      if (response.status === 413) this.isTooHeavy = true;
      else if (response.status === 429) this.pause(PAUSES.busy);
      else if (response.status !== 422) this.pause(PAUSES.unreachable);
    } catch {
      this.pause(PAUSES.unreachable);
    }
    return null;
  }

  pause(milliseconds) {
    this.pausedUntil = performance.now() + milliseconds;
    this.isStale = true;
  }
}
