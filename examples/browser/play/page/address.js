// Where the form's settings are kept between visits.
//
// The address's fragment is the link for a class, so it has only the chosen rows and columns of a
// list. The form as it was filled in is in the history entry's state, which a reload brings back.

import { fill, reset, settings } from "./form.js";
import { pack, unpack } from "./link.js";

let fragment = null; // The one that the form was last read from or written to.

export const isNewAddress = () => location.hash !== fragment;

export async function readAddress() {
  fragment = location.hash;
  reset(); // If the link is bad, the earlier lesson must not pass for it.
  if (history.state?.settings) fill(history.state.settings);
  else if (fragment) fill(await unpack(fragment));
}

export function rememberForm() {
  history.replaceState({ ...history.state, settings: settings() }, "");
}

// `shared` is a promise of the settings for the link. Resolves to the link.
export async function writeAddress(shared) {
  const before = location.hash;
  const link = new URL(location.pathname + location.search, location.href);
  try {
    link.hash = await pack(await shared);
  } finally {
    // If there is no link, the address must not go on showing an earlier one.
    if (location.hash === before) {
      history.replaceState(history.state, "", link);
      fragment = link.hash;
    }
  }
  return link.href;
}
