// Mirrors the scene in the address bar, without adding to the browser's history.

/** @import { State } from "./wire.js" */

const RETRY_DELAY = 2000;
const SPACES = "https://huggingface.co";

// A host keeps one for its page, so that it outlives a stage and the session behind it.
export class AddressBar {
  /** @type {Pick<State, "token" | "address"> | null} */
  last = null;
  search = "";
  /** @type {number | undefined} */
  retry;

  /**
   * @param {object} [options]
   * @param {string[]} [options.hostParameters] The parts of the query that are the host's, and are kept.
   * @param {(search: string) => void} [options.tellParent] Passes a new query to the page around a frame.
   */
  constructor({ hostParameters = [], tellParent = tellSpaces } = {}) {
    this.hostParameters = hostParameters;
    this.tellParent = tellParent;
  }

  /**
   * If the engine has been replaced since the last call, returns the address that it should open.
   * @param {Pick<State, "token" | "address">} state
   */
  mirror({ token, address }) {
    const lost = this.last && this.last.token !== token ? this.last.address : null;
    this.last = { token, address: lost ?? address };
    const kept = [...new URLSearchParams(location.search)].filter(([name]) =>
      this.hostParameters.includes(name),
    );
    const search = `?${new URLSearchParams([...Object.entries(this.last.address), ...kept])}`;
    if (parent !== window && (search !== this.search || search !== location.search)) this.tellParent(search);
    this.search = search;
    this.write(location.pathname);
    return lost;
  }

  /** @param {string} pathname The page that the query belongs to, which the user may since have left. */
  write(pathname) {
    clearTimeout(this.retry);
    if (pathname !== location.pathname || this.search === location.search) return;
    try {
      history.replaceState(history.state, "", this.search);
    } catch {
      // Safari refuses after 100 calls in 10 s.
      this.retry = setTimeout(() => this.write(pathname), RETRY_DELAY);
    }
  }
}

/**
 * Hugging Face Spaces shows an app in a frame, and copies this message to its own address.
 * @param {string} queryString
 */
export const tellSpaces = (queryString) => parent.postMessage({ queryString }, SPACES);
