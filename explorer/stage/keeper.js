// Keeps the visitor's work in the browser, and hands it to an engine that has lost it or never had it.

import { asBase64 } from "./files.js";
import { forgetProgress } from "./lessons/progress.js";
import { claimTab, rememberTab } from "./tab.js";

/** @import { Shelf, Work } from "./shelf.js" */
/** @import { ResendCommand, RestoreCommand, State, TableFile } from "./wire.js" */

const NOT_KEPT =
  "This browser is not keeping your work, since its storage is refused or full. " +
  "Save a scene file from Share before you reload or close this tab.";

/** @param {string} text */
const fromBase64 = (text) => {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < letters.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes.buffer;
};

// A host keeps one for its page. It holds the work in memory too, which serves even if storage is refused.
export class Keeper {
  /** @type {Work | undefined} */
  work;
  /** @type {{ id: string, content: ArrayBuffer } | undefined} */
  table;
  /** @type {File | undefined} The last that the user chose, which need not come back from the server. */
  file;
  /** @type {string | undefined} Of the engine that has this work. */
  token;
  /** @type {Promise<void>} */
  saving = Promise.resolve();
  lastRequest = "";
  hasFailed = false;

  /**
   * @param {Shelf} shelf
   * @param {{ reads: string | null, writes: string }} [tab]
   */
  constructor(shelf, tab = claimTab()) {
    this.shelf = shelf;
    this.tab = tab;
    this.loaded = this.load().catch(() => {});
    addEventListener("beforeunload", (event) => {
      if (this.warning) event.preventDefault();
    });
  }

  get warning() {
    return this.hasFailed && this.work?.isOwn ? NOT_KEPT : "";
  }

  async load() {
    const listed = this.shelf.list();
    if (!this.tab.reads) return void listed.catch(() => {});
    this.work = (await listed).find(([tab]) => tab === this.tab.reads)?.[1];
    const id = this.work?.table;
    const content = id && (await this.shelf.table(id));
    if (id && content) this.table = { id, content };
  }

  /**
   * The command that gives the work to this state's engine, or null if it has that already.
   * @param {State} state
   * @returns {Promise<RestoreCommand | null>}
   */
  async restoration({ token, restored }) {
    await this.loaded;
    if (token === this.token || restored || !this.work) return null;
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const isReturn = this.token !== undefined || navigation?.type === "back_forward";
    const { index, parts, table: id } = this.work;
    return {
      do: "restore",
      index,
      parts,
      table: this.table?.id === id ? await asBase64(new Blob([this.table.content])) : null,
      returning_to: isReturn ? Object.fromEntries(new URLSearchParams(location.search)) : null,
    };
  }

  /**
   * Takes in the engine's work. Returns a request for whatever of it has not arrived.
   * @param {State} state
   * @returns {Promise<ResendCommand | null>}
   */
  async keep({ token, kept }) {
    const known = { ...this.work?.parts, ...kept.parts };
    const present = kept.ids.filter((id) => id in known);
    const before = { table: this.table, index: this.work?.index, token: this.token };
    this.token = token;
    const hasTable = !kept.table || (await this.take(kept.table));
    // An index is of no use without its first part, the present picture.
    if (present[0] === kept.ids[0]) {
      this.work = {
        index: kept.index,
        parts: Object.fromEntries(present.map((id) => [id, known[id]])),
        table: kept.table?.id ?? null,
        title: kept.title,
        page: kept.page,
        isOwn: kept.is_own,
        time: Date.now(),
      };
      if (before.index !== kept.index || before.token !== token || before.table !== this.table) this.save();
    }
    if ((hasTable && present.length === kept.ids.length) || this.lastRequest === kept.index) return null;
    this.lastRequest = kept.index;
    return { do: "resend", table: !hasTable };
  }

  /** @param {TableFile} table */
  async take({ id, filename, size, content }) {
    const { file } = this;
    if (this.table?.id === id) return true;
    this.file = undefined;
    const isChosen = file?.name === filename && file.size === size;
    const found = content ? fromBase64(content) : isChosen && (await file.arrayBuffer().catch(() => null));
    if (found) this.table = { id, content: found };
    return Boolean(found);
  }

  save() {
    const { work, table, tab } = this;
    if (!work) return;
    this.saving = this.shelf
      .save(tab.writes, work, table?.id === work.table ? table.content : undefined)
      .then(() => {
        rememberTab(tab.writes);
        this.hasFailed = false;
      })
      .catch(() => {
        this.hasFailed = true;
      });
  }

  async forget() {
    this.work = this.table = this.file = undefined;
    await this.shelf.clear();
    forgetProgress();
  }
}
