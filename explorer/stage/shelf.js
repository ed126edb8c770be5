// The browser's store of work: one record for each tab, and the tables that the records name.

/**
 * @typedef {object} Work
 * @property {string} index
 * @property {Record<string, string>} parts
 * @property {string | null} table The id of its table.
 * @property {string} title
 * @property {string} page
 * @property {boolean} isOwn
 * @property {number} time
 */

export const DAYS_KEPT = 7;
const MOST_WORKS = 20;
const DAY = 24 * 3600 * 1000;
const STORES = ["works", "tables"];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// Each method rejects if the browser refuses storage or has no room.
export class Shelf {
  /** @type {Promise<IDBDatabase> | undefined} */
  database;

  /** @param {string} name Tells apart apps that share an origin. */
  constructor(name) {
    this.name = name;
  }

  async open() {
    const request = indexedDB.open(this.name, 1);
    request.onupgradeneeded = () => {
      for (const store of STORES) request.result.createObjectStore(store);
    };
    const database = await resultOf(request);
    database.onclose = () => {
      this.database = undefined; // the user has cleared the site's data
    };
    return database;
  }

  /**
   * @template T
   * @param {(works: IDBObjectStore, tables: IDBObjectStore) => T | Promise<T>} use
   */
  async transact(use) {
    this.database ??= this.open();
    const transaction = (await this.database).transaction(STORES, "readwrite");
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([
      use(transaction.objectStore("works"), transaction.objectStore("tables")),
      committed,
    ]);
    return result;
  }

  /**
   * Every tab's work, the latest first. What has expired is deleted on the way.
   * @returns {Promise<[string, Work][]>}
   */
  list() {
    return this.transact(async (works, tables) => {
      const [tabs, records, tableIds] = await Promise.all([
        resultOf(works.getAllKeys()),
        resultOf(works.getAll()),
        resultOf(tables.getAllKeys()),
      ]);
      /** @type {[string, Work][]} */
      const all = tabs.map((tab, index) => [String(tab), records[index]]);
      // When there are too many, tabs that only looked at examples give way first.
      all.sort(([, a], [, b]) => Number(b.isOwn) - Number(a.isOwn) || b.time - a.time);
      const kept = all.filter(
        ([, { time }], rank) => rank < MOST_WORKS && Date.now() - time < DAYS_KEPT * DAY,
      );
      for (const entry of all) if (!kept.includes(entry)) works.delete(entry[0]);
      for (const id of tableIds) if (!kept.some(([, { table }]) => table === id)) tables.delete(id);
      return kept.sort(([, a], [, b]) => b.time - a.time);
    });
  }

  /**
   * @param {string} id
   * @returns {Promise<ArrayBuffer | undefined>}
   */
  table(id) {
    return this.transact((_, tables) => resultOf(tables.get(id)));
  }

  /**
   * @param {string} tab
   * @param {Work} work
   * @param {ArrayBuffer | undefined} content Of its table.
   */
  save(tab, work, content) {
    return this.transact(async (works, tables) => {
      const before = /** @type {Work | undefined} */ (await resultOf(works.get(tab)));
      works.put(work, tab);
      if (work.table && content && !(await resultOf(tables.count(work.table))))
        tables.put(content, work.table);
      return Boolean(before?.table) && before?.table !== work.table;
    }).then((hasOrphan) => void (hasOrphan && this.list()));
  }

  clear() {
    return this.transact((...stores) => {
      for (const store of stores) store.clear();
    });
  }
}
