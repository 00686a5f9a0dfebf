// Loads Pyodide and the library, and then passes the page's calls to host.py.

import { SIZES } from "./sizes.js"; // Of each file to download, by its path. The build writes it.

const WASM = "pyodide/pyodide.asm.wasm";
const total = Object.values(SIZES).reduce((sum, size) => sum + size);
let received = 0;

async function download(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, controller) {
      received += chunk.length;
      postMessage({ type: "progress", share: received / total });
      controller.enqueue(chunk);
    },
  });
  return [path, await new Response(response.body.pipeThrough(counter)).arrayBuffer()];
}

async function load() {
  const [{ loadPyodide }, , ...downloads] = await Promise.all([
    import("./pyodide/pyodide.mjs"),
    import("./pyodide/pyodide.asm.mjs"),
    ...Object.keys(SIZES).map(download),
  ]);
  const files = Object.fromEntries(downloads);
  // Pyodide would wait for ever in a browser that is too old for it.
  if (!WebAssembly.validate(files[WASM])) throw new Error("this browser cannot run Pyodide");

  // Pyodide reports no progress, which is why its files were downloaded above. It gets those.
  self.fetch = async (url) => {
    const path = Object.keys(files).find((path) => String(url).endsWith(path));
    return new Response(files[path], { headers: { "Content-Type": "application/wasm" } });
  };
  const pyodide = await loadPyodide();
  pyodide.unpackArchive(files["python.zip"], "zip");
  return pyodide.pyimport("host").Host((text) => postMessage(JSON.parse(text)));
}

try {
  const host = await load();
  onmessage = ({ data: { method, args } }) => {
    try {
      postMessage({ type: "reply", value: JSON.parse(host[method](...args) ?? "null") });
    } catch (error) {
      postMessage({ type: "error", cause: error.message });
    }
  };
  postMessage({ type: "ready" });
} catch (error) {
  console.error(error);
  postMessage({ type: "not_loaded" });
}
