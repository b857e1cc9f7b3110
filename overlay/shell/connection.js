// The socket to the bot, which may start after OBS, restart, move to another port or be upgraded.

import { build, connection, isLocalFile } from "./page.js";

const RETRY_MS = 1000;
const LOST_MS = 5000;
const REREAD_MS = 15000;

/**
 * Calls `open`, then the handler named by each message's type, and `lost` once the bot has been away a while.
 * Returns how to send a text, which is dropped while there is no connection.
 */
export function connect(handlers) {
  const host = isLocalFile ? `127.0.0.1:${connection.port}` : location.host;
  const query = new URLSearchParams({ token: connection.token, stamp: build.stamp });
  let outage = null;
  let socket = null;

  function dial() {
    socket = new WebSocket(`ws://${host}/overlay/socket?${query}`);
    socket.onopen = () => {
      outage?.forEach(clearTimeout);
      outage = null;
      handlers.open();
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "outdated") reloadOnceFor(message.stamp);
      else handlers[message.type]?.(message);
    };
    socket.onclose = () => {
      outage ??= [setTimeout(handlers.lost, LOST_MS), setInterval(reread, REREAD_MS)];
      setTimeout(dial, RETRY_MS);
    };
  }
  dial();
  return (text) => socket.readyState === WebSocket.OPEN && socket.send(text);
}

// A newer copy may hold another port or token. A served page reloads only if that will not end on an error page.
async function reread() {
  if (isLocalFile || (await fetch("/health").catch(() => null))?.ok) location.reload();
}

// Once, since a copy that the streamer made elsewhere stays old however often it is loaded.
function reloadOnceFor(stamp) {
  if (history.state === stamp) return;
  history.replaceState(stamp, "");
  location.reload();
}
