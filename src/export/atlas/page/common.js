"use strict";

// What the pages share. A user's text only ever goes into text nodes and attributes.

const LEVELS = ATLAS.levels;
const HAS_LEAFLET = "L" in window;

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * An address within the atlas.
 * @param {Record<string, string>} values
 */
function addressOf(values) {
  return `#${new URLSearchParams(values)}`.replace(/%2F/g, "/").replace(/%2C/g, ",");
}

/**
 * A link to a level, and to a spot in it if there is one.
 * @param {Level} level
 * @param {Box} [mark]
 */
function linkTo(level, mark) {
  if (!HAS_LEAFLET) return level.picture;
  return addressOf({ level: level.name, ...(mark && { mark: mark.map(Math.round).join() }) });
}

/**
 * @param {string | undefined} href
 * @param {string} text
 * @param {string} [note]
 */
function row(href, text, note = "") {
  return element(href ? "a" : "div", { class: "row", ...(href && { href }) }, text,
    element("small", {}, note));
}

/**
 * Rows under a heading, or nothing if there are none. Only the first few hundred are made.
 * @template T
 * @param {string} heading
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} toRow
 */
function listOf(heading, items, toRow) {
  const rows = items.slice(0, 300).map(toRow);
  const count = rows.length < items.length ? `${rows.length} of ${items.length}` : items.length;
  return items.length > 0
    ? element("div", { class: "list" }, element("h3", {}, `${heading} (${count})`), ...rows)
    : "";
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * The other levels that a door of this one leads to.
 * @param {Level} level
 */
function levelsAfter(level) {
  const all = level.doors.flatMap((door) => (door.to === undefined ? [] : [LEVELS[door.to]]));
  return [...new Set(all)].filter((other) => other !== level);
}

/** @param {Level} level */
function levelsBefore(level) {
  const index = LEVELS.indexOf(level);
  return LEVELS.filter((other) => other !== level && other.doors.some(({ to }) => to === index));
}
