// Runs precompile.py in Pyodide, as bytecode fits only the version of Python that made it.
//
// Usage: node precompile.mjs PYODIDE FILES, with the folders of npm's package and the page's files.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, files] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
const pyodide = await loadPyodide();
// As the worker does, so that the same modules are imported.
pyodide.unpackArchive(new Uint8Array(readFileSync(join(files, "python.zip"))), "zip");
pyodide.mountNodeFS("/files", files);
try {
  pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message); // Node.js would first print a line of Pyodide that is 1 MB long.
  process.exitCode = 1;
}
