// Loads Pyodide and the library, and then passes the page's calls to host.py.

import { Problem } from "./problem.js";
import { SIZES } from "./sizes.js"; // Of each file to download, by its path. The build writes it.

const WASM = "pyodide/pyodide.asm.wasm";
const EMPTY_WASM = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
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
  // Pyodide waits for ever if the host or the browser rejects its WebAssembly, so each is tried here.
  await WebAssembly.instantiate(EMPTY_WASM).catch(() => {
    throw new Problem("host_forbids_wasm");
  });
  const [{ loadPyodide }, { default: createPyodideModule }, ...downloads] = await Promise.all([
    import("./pyodide/pyodide.js"),
    import("./pyodide/pyodide.asm.js"),
    ...Object.keys(SIZES).map(download),
  ]);
  const files = Object.fromEntries(downloads);
  if (!WebAssembly.validate(files[WASM])) throw new Problem("old_browser");

  // Pyodide reports no progress, which is why its files were downloaded above. It gets those.
  self.fetch = async (url) => {
    const path = Object.keys(files).find((path) => String(url).endsWith(path));
    return new Response(files[path], { headers: { "Content-Type": "application/wasm" } });
  };
  const pyodide = await loadPyodide({ createPyodideModule, indexURL: "pyodide/" });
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
  postMessage({ type: "problem", prompt: error instanceof Problem ? error.message : "not_loaded" });
}
