// The page's end of the Web Worker in which Python runs.

import { Problem } from "./problem.js";

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const waiting = []; // The calls that have no reply yet. The worker answers them in order.
const listeners = {};
let loading;

export const ready = new Promise((resolve, reject) => (loading = { resolve, reject }));

// Calls `listener` with each message of this type that the worker sends unasked.
export function on(type, listener) {
  listeners[type] = listener;
}

// Calls a method of host.py's Host, as soon as Python is ready.
export async function call(method, ...args) {
  await ready;
  worker.postMessage({ method, args });
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}

worker.onerror = () => loading.reject(new Problem("not_loaded"));
worker.onmessage = ({ data }) => listeners[data.type](data);
on("ready", loading.resolve);
on("problem", ({ prompt }) => loading.reject(new Problem(prompt)));
on("reply", ({ value }) => waiting.shift().resolve(value));
on("error", ({ cause }) => waiting.shift().reject(new Error(cause)));
