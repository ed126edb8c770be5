// Mirrors the scene in the address bar, without adding to the browser's history.

const HOST_PARAMETERS = ["embed", "embed_options"];

let last = null; // outlives a stage, and the session behind it

// If the server has been replaced since the last call, returns the address that it should open.
export function mirrorAddress({ token, address }) {
  const lost = last && last.token !== token ? last.address : null;
  last = { token, address: lost ?? address };
  const kept = [...new URLSearchParams(location.search)].filter(([name]) => HOST_PARAMETERS.includes(name));
  const search = `?${new URLSearchParams([...Object.entries(last.address), ...kept])}`;
  if (search !== location.search) history.replaceState(history.state, "", search);
  return lost;
}
