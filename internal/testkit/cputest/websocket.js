// Node.js has a WebSocket of its own from version 22 on. Before that, the package ws stands in.
if (!globalThis.WebSocket) {
  try {
    globalThis.WebSocket = require("ws");
  } catch {
    // Only a game that joins a server needs it.
  }
}
