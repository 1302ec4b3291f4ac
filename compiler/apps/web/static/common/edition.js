// The texts and pictures of the content in play. Pictures are drawn in the background.

import { request } from "./api.js";
import { redraw } from "./dom.js";

const POLL = 1000;

export const edition = { catalogue: null, pictures: {} };
let wanted = null;

export async function loadEdition(addresses) {
  if (wanted?.catalogue === addresses.catalogue) return;
  wanted = addresses;
  try {
    const catalogue = await request("GET", addresses.catalogue);
    if (wanted !== addresses) return;
    edition.catalogue = catalogue;
  } catch (error) {
    wanted = null;
    throw error;
  }
  redraw();
  pollPictures(addresses);
}

async function pollPictures(addresses) {
  const pictures = await request("GET", addresses.pictures).catch(() => null);
  if (wanted !== addresses) return;
  if (!pictures) {
    // The server has gone. Whoever reconnects loads the edition afresh.
    wanted = null;
    return;
  }
  edition.pictures = pictures;
  redraw();
  if (!pictures.done) setTimeout(() => wanted === addresses && pollPictures(addresses), POLL);
}

// A designer may call a card "constructor".
function own(table, name) {
  return table && Object.hasOwn(table, name) ? table[name] : undefined;
}

/** What the catalogue says of a name: entry("skills", "武圣"). */
export function entry(section, name) {
  return own(edition.catalogue?.[section], name);
}

export function picture(section, name) {
  return own(edition.pictures[section], name);
}

/** The style that gives an element these colours. */
export function tint(colours) {
  return colours && { "--main": colours.main, "--dark": colours.dark, "--pale": colours.pale };
}

export function sideOf(index) {
  return edition.catalogue.sides[index];
}
