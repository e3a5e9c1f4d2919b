// Finds the object, layer or tile that holds a line and column of a Tiled file. Tiled's
// model keeps no lines, so this reads the text, in XML or in JSON.

/**
 * An element of XML, or an object of JSON, that encloses the place.
 * @typedef {object} Part
 * @property {string} kind the element's name, or the key of the list that the object is in
 * @property {number} [id]
 */

/**
 * Ids, as the file gives them. A layer of a map from before Tiled 1.2 has none.
 * @typedef {{object?: number, layer?: number, tile?: number}} Place
 */

const LAYERS = ["layer", "objectgroup", "imagelayer", "group", "layers"];
const OBJECTS = ["object", "objects"];
const TILES = ["tile", "tiles"];

/** @param {string} text @param {number} line @param {number} column */
function offsetOf(text, line, column) {
  let offset = 0;
  for (let count = 1; count < line; count++) offset = text.indexOf("\n", offset) + 1;
  // A column counts characters, of which some take two places in a string.
  for (let count = 1; count < column; count++)
    offset += (text.codePointAt(offset) || 0) > 0xffff ? 2 : 1;
  return offset;
}

/** @param {string} text @param {number} offset @returns {Part[]} the outermost first */
function xmlPartsAt(text, offset) {
  const tags =
    /<!--[^]*?-->|<!\[CDATA\[[^]*?\]\]>|<(\/?)([\w:-]+)((?:[^>"']+|"[^"]*"|'[^']*')*)>?/g;
  const parts = [];
  for (let tag; (tag = tags.exec(text)) && tag.index <= offset;) {
    const [, slash, kind, attributes] = tag;
    if (!kind) continue;
    if (!slash) {
      const id = /\sid\s*=\s*["'](\d+)/.exec(attributes);
      parts.push({ kind, id: id ? Number(id[1]) : undefined });
    }
    if ((slash || attributes.endsWith("/")) && tags.lastIndex <= offset) parts.pop();
  }
  return parts;
}

/** @param {string} text @param {number} offset @returns {Part[]} the outermost first */
function jsonPartsAt(text, offset) {
  const tokens = /[{}]|"([^"\\]*(?:\\.[^"\\]*)*)"(\s*:\s*(\d*))?/g;
  /** @type {(Part & {start: number, lastKey: string})[]} */
  const open = [];
  const parts = [];
  // An id may follow the place, so a part is complete only at its closing brace.
  for (let token; (token = tokens.exec(text));) {
    const [whole, key, colon, digits] = token;
    const inner = open[open.length - 1];
    if (whole === "{") {
      open.push({ kind: inner ? inner.lastKey : "", start: token.index, lastKey: "" });
    } else if (inner && whole === "}") {
      open.pop();
      if (inner.start <= offset && offset <= token.index) parts.unshift(inner);
    } else if (inner && colon) {
      inner.lastKey = key;
      if (key === "id" && digits) inner.id = Number(digits);
    }
  }
  return parts;
}

/** @param {string} text @param {number} line @param {number} column @returns {Place} */
export function placeAt(text, line, column) {
  const partsAt = /^\s*</.test(text) ? xmlPartsAt : jsonPartsAt;
  /** @type {Place} */
  const place = {};
  for (const { kind, id } of partsAt(text, offsetOf(text, line, column))) {
    // A tile's collision shapes are objects in a layer too, but their ids are not the map's.
    if (TILES.includes(kind) && id !== undefined) return { tile: id };
    if (LAYERS.includes(kind)) place.layer = id;
    if (OBJECTS.includes(kind)) place.object = id;
  }
  return place;
}
