// Streamlit's Copy buttons call `navigator.clipboard`, which browsers withhold on plain http.

export function provideClipboard() {
  if (!navigator.clipboard) Object.defineProperty(navigator, "clipboard", { value: { writeText } });
}

/** @param {string} text */
async function writeText(text) {
  // A selection, unlike a text field, leaves the focus where a dialog wants it.
  const holder = Object.assign(document.createElement("pre"), { textContent: text });
  holder.style.cssText = "position: fixed; opacity: 0; user-select: text; -webkit-user-select: text";
  document.body.append(holder);
  getSelection()?.selectAllChildren(holder);
  const copying = new AbortController();
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  window.addEventListener("copy", fill, { capture: true, signal: copying.signal });
  const isCopied = document.execCommand("copy");
  copying.abort();
  holder.remove();
  if (!isCopied) throw new Error("The browser refused to copy.");
}
