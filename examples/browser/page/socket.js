// The server's page: a table whose messages go by a WebSocket, which reconnects by itself.

import { openTable } from "./main.js";

const SILENCE = 6000; // The server sends something every two seconds.

let prompts = document.body.dataset; // The one that is needed even if the socket never opens.
let socket;
let watchdog;

const table = openTable((text) => {
  if (socket.readyState === WebSocket.OPEN) socket.send(text);
});

function connect() {
  socket = new WebSocket(location.origin.replace("http", "ws") + location.pathname);
  socket.onclose = reconnect;
  socket.onmessage = (event) => {
    expectMore();
    const message = JSON.parse(event.data);
    prompts = message.prompts ?? prompts;
    table.receive(message);
  };
  expectMore();
}

function expectMore() {
  clearTimeout(watchdog);
  watchdog = setTimeout(reconnect, SILENCE);
}

async function reconnect() {
  clearTimeout(watchdog);
  socket.onclose = socket.onmessage = null;
  socket.close();
  table.showProblem(prompts.away);
  const options = { signal: AbortSignal.timeout(SILENCE) };
  const response = await fetch(location.pathname, options).catch(() => null);
  if (response?.status === 404) {
    table.showProblem(await response.text());
    for (const part of document.querySelectorAll("#notices, #header, #main")) part.inert = true;
  } else {
    setTimeout(connect, 1000);
  }
}

addEventListener("offline", () => socket.onclose && reconnect());
connect();
