// The settings as an address's fragment, which a browser never sends to a server.
//
// A fragment is "#1." and then JSON, compressed with zlib, in base64url. zlib's checksum catches a
// link that was cut short or mistyped. People keep links, so another format needs another number.

import { Problem } from "./problem.js";

const PREFIX = "#1.";
const MAX_BYTES = 100_000; // Of the JSON.
const MAX_FRAGMENT = 2 * MAX_BYTES; // Base64 adds a third to what zlib cannot shrink.

export async function pack(settings) {
  const json = new Blob([JSON.stringify(settings)]);
  if (json.size > MAX_BYTES) throw new Problem("too_long_for_link");
  const packed = json.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const base64url = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  // Mail programs leave a final "-" or "_" out of a link. What follows a full stop is not read.
  return PREFIX + base64url.replace(/[-_]$/, "$&.0");
}

// Returns any JSON value at all. It is for the form to decide whether it holds settings.
export async function unpack(fragment) {
  if (fragment.length > MAX_FRAGMENT) throw new Problem("link_too_long");
  if (!fragment.startsWith(PREFIX)) throw new Problem("link_damaged");
  // A link at the end of a sentence is often copied with the punctuation after it.
  const base64 = fragment.slice(PREFIX.length).match(/^[\w-]*/)[0];
  try {
    const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
    const json = await inflate(Uint8Array.from(binary, (letter) => letter.charCodeAt(0)));
    return migrate(JSON.parse(json));
  } catch (error) {
    throw error instanceof Problem ? error : new Problem("link_damaged");
  }
}

// 2.0's tick for headings left out the list's first row of words, wherever the chosen rows began.
function migrate(settings) {
  if (settings?.headings !== true) return settings;
  const { headings, ...rest } = settings;
  const lines = (rest.list ?? "").split("\n");
  const below = lines.findIndex((line) => !/^(?:[\s;,]*|#[a-z ]+:.*)$/.test(line)) + 2;
  const startsAbove = Number(rest.first_row?.normalize("NFKC") ?? 1) < below;
  return startsAbove ? { ...rest, first_row: String(below) } : rest;
}

// A few bytes can inflate to a great many, so they are fed in small pieces until there are too many.
async function inflate(bytes) {
  const PIECE = 1024;
  let read = 0;
  const pieces = new ReadableStream({
    pull(controller) {
      if (read < bytes.length) controller.enqueue(bytes.slice(read, (read += PIECE)));
      else controller.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  let json = new Blob();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    json = new Blob([json, next.value]);
    if (json.size > MAX_BYTES) throw new Problem("link_too_long");
  }
  return json.text();
}
