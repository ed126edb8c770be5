// The way in: a host mounts a stage on a node, and shows it each state of the engine.

import { queryAfter } from "./address.js";
import { Assets } from "./assets.js";
import { saveFile } from "./files.js";
import { openMyWork } from "./my_work.js";
import { Stage } from "./stage.js";
import { itemToOpen } from "./tab.js";

/** @import { AssetAddresses } from "./assets.js" */
/** @import { Previews } from "./channel.js" */
/** @import { Keeper } from "./keeper.js" */
/** @import { Command, Queue, State } from "./wire.js" */

/**
 * @typedef {object} LiveClass
 * @property {() => void} toggle
 * @property {(stage: Stage) => void} attach Is told of each state, before it is drawn.
 * @property {(command: Command) => boolean} takes Whether it acts on this in place of the engine.
 */

/**
 * All that a stage knows of the world outside its node.
 * @typedef {object} Host
 * @property {(queue: Queue) => void} send Takes commands to the engine, whose next state acknowledges them.
 * @property {Previews} previews
 * @property {AssetAddresses} assets
 * @property {{ mirror(state: State): void }} [address] Without it, the page's address is left alone.
 * @property {Keeper} [keeper] Without it, the work lasts as long as the engine.
 * @property {LiveClass} [liveClass] Without it, "Ask the class" says that it needs the app.
 * @property {boolean} [ownsPage] Whether keys pressed anywhere on the page are meant for this stage.
 * @property {Element} [foldable] Gets the attribute `data-folded` while the host is to hide its controls,
 *   and `data-teaching` while a lesson needs them all the same.
 * @property {boolean} [isTeaser] Shows the plot alone, with a standing invitation to drag, for a home page.
 * @property {string} [editors] A selector for the host's widgets that have an undo of their own.
 */

/** @type {Set<string>} For the page, since a new stage may be shown a state that an old one has seen. */
const saved = new Set();
const LONGEST_WAIT = 300; // ms, for storage that is slow or blocked

/**
 * @param {Element} node
 * @param {Host} host
 */
export function mount(node, host) {
  const assets = new Assets(host.assets);
  /** @type {Stage | undefined} */
  let stage;
  /** @type {State | undefined} The last that the keeper was given. */
  let latest;
  let isDisposed = false;
  /** @type {HTMLElement | undefined} */
  let slot;
  /** @type {Promise<unknown>} States are taken in order, and nothing can be measured before it is styled. */
  let turn = assets.stylesheets();

  /** @param {State} state */
  async function take(state) {
    const { keeper } = host;
    const wasRestoring = stage?.channel.isRestoring(state.token);
    if (wasRestoring) stage?.channel.acknowledge(state);
    if (stage?.channel.isRestoring(state.token)) return;
    const restoration = wasRestoring ? null : await keeper?.restoration(state, queryAfter);
    const chosen = !stage && keeper?.lasts && itemToOpen();
    const opening = chosen && (await keeper.opening(chosen));
    if (isDisposed) return;
    stage ??= new Stage(node, host, assets, state);
    if (stage.choices.slot !== slot) stage.choices.lend(slot);
    const { channel } = stage;
    const first = restoration || opening;
    if (first) channel.restart(state, first);
    if (restoration) {
      if (opening) channel.enqueue(opening);
      // An engine may take seconds to load, and unless the work is the user's own it will draw much the same.
      const isOwn = opening || restoration.items.length || restoration.file;
      if (stage.picture || isOwn) return;
      stage.surround(state);
      return { drawn: stage.show(state.picture, true) };
    }
    const before = stage.state;
    latest = state;
    const replies = keeper?.keep(state);
    // Another view or other data is stored before it is seen. A smaller change is drawn meanwhile.
    if (replies && before.place !== state.place) {
      const late = new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT));
      await stage.stayBusyUntil(Promise.race([replies, late]));
      if (isDisposed) return;
    }
    if (before.place !== state.place || before.lesson?.step !== state.lesson?.step) stage.point(null);
    const drawn = stage.receive(state);
    answer(replies);
    if (state.draft && !before.draft && !before.lesson && !state.draft.headings.length) offerDrafts();
    const { file } = state;
    if (file && !saved.has(file.id)) {
      saved.add(file.id);
      saveFile(file.name, new Blob([file.text], { type: file.media_type }));
    }
    return { drawn };
  }

  let mishap = { text: "", scene: "" }; // it is mentioned until the picture changes

  function showNotice() {
    if (stage?.state.scene !== mishap.scene) mishap.text = "";
    stage?.notice.show(stage.state.notice, host.keeper?.warning ?? "", openWork, mishap.text);
  }

  /** @param {Promise<Command[]> | undefined} replies The keeper's, which come once it has stored a state. */
  async function answer(replies) {
    showNotice();
    const sent = replies?.then((commands) => {
      for (const reply of commands) {
        const isOnItsWay = (/** @type {Command} */ each) => JSON.stringify(each) === JSON.stringify(reply);
        if (!stage?.channel.owed.some(isOnItsWay)) stage?.channel.enqueue(reply);
      }
    });
    if (sent) await stage?.stayBusyUntil(sent);
    showNotice();
  }

  /** @param {"draft"} [only] */
  function openWork(only) {
    const { keeper } = host;
    /** @param {string} id */
    const open = async (id) => {
      const command = await keeper?.opening(id);
      if (command) stage?.channel.commit(command);
    };
    if (stage && keeper) openMyWork(stage.node, keeper, open, only);
  }

  async function offerDrafts() {
    const drafts = (await host.keeper?.list())?.filter(({ about }) => about?.kind === "draft") ?? [];
    if (drafts.length && !drafts.some(({ id }) => stage?.state.kept.open.includes(id))) openWork("draft");
  }

  // An item that is on screen may have been deleted.
  const keepAgain = () =>
    latest && latest.token === host.keeper?.work?.token && answer(host.keeper.keep(latest));
  host.keeper?.addEventListener("change", keepAgain);

  return {
    openMyWork: () => openWork(),
    /** @param {string} text What has gone wrong in the host, unknown to the engine. */
    warn(text) {
      mishap = { text, scene: stage?.state.scene ?? "" };
      showNotice();
    },
    /**
     * Resolves once the state has been drawn.
     * @param {State} state
     */
    async show(state) {
      const taken = turn.then(() => take(state));
      turn = taken.catch(() => {});
      await (await taken)?.drawn;
    },
    /** @param {Command} command One that comes from the host's own part of the page. */
    commit(command) {
      stage?.channel.commit(command);
    },
    /** @param {Parameters<Stage["export"]>} kind */
    export(...kind) {
      stage?.export(...kind);
    },
    /** @param {HTMLElement} place Among the host's controls, for the picture's own buttons. */
    lend(place) {
      slot = place;
      stage?.choices.lend(place);
    },
    dispose() {
      isDisposed = true;
      host.keeper?.removeEventListener("change", keepAgain);
      stage?.dispose();
    },
  };
}
