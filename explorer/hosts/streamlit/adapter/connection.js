// While the connection is down, page.css says so quietly, and gestures wait in the stage's queue.

/** Streamlit's own dialog would cover the picture until the server is back. */
export function dismissConnectionErrors() {
  const dismiss = () => {
    if (document.querySelector('[data-test-connection-state="CONNECTED"]')) return;
    const dialogs = [...document.querySelectorAll("[role=dialog]")];
    const error = dialogs.find((dialog) => dialog.textContent?.startsWith("Connection error"));
    /** @type {HTMLElement | null | undefined} */ (
      error?.querySelector('button[aria-label="Close"]')
    )?.click();
  };
  new MutationObserver(dismiss).observe(document.body, { childList: true, subtree: true });
}
