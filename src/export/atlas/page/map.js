// The Leaflet map and the panel beside it. At zoom 0, a pixel of a picture is one of the page.

const MOST_ZOOM = 5;

/** @type {L.Map | undefined} */
let openMap;

/** @param {Box} box */
function boundsOf([x, y, width, height]) {
  return L.latLngBounds([-y - height, x], [-y, x + width]);
}

/**
 * The part of the picture that is in view.
 * @param {L.Map} map
 * @returns {Box}
 */
function boxInView(map) {
  const view = map.getBounds();
  return [view.getWest(), -view.getNorth(), view.getEast() - view.getWest(),
    view.getNorth() - view.getSouth()];
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function boxesMeet(a, b) {
  return a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];
}

/**
 * The numbers under a name in the address, if there are so many.
 * @param {URLSearchParams} address
 * @param {string} name
 * @param {number} count
 */
function numbersIn(address, name, count) {
  const numbers = address.get(name)?.split(",").map(Number);
  return numbers?.length === count && numbers.every((n) => Math.abs(n) < 1e9) ? numbers : undefined;
}

/**
 * Changes the address, without a new entry in the history.
 * @param {Record<string, string>} values
 */
function amendAddress(values) {
  const now = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  history.replaceState(null, "", addressOf({ ...now, ...values }));
}

function closeMap() {
  openMap?.off("moveend").remove();
  openMap = undefined;
}

/**
 * Opens the map on the address's view, or else about `focus`, or else on the whole. From then on
 * the address follows the view.
 * @param {Box} whole
 * @param {URLSearchParams} address
 * @param {Box | undefined} focus
 */
function createMap(whole, address, focus) {
  const container = element("div", { id: "map" });
  byId("map").replaceWith(container);
  const map = L.map(container, {
    crs: L.CRS.Simple, minZoom: -30, maxZoom: MOST_ZOOM, zoomSnap: 0.25, preferCanvas: true,
    tap: false, // or Leaflet 1.7 reports each tap twice in Safari
  });
  const fit = Math.max(map.getBoundsZoom(boundsOf(whole), false, L.point(24, 24)) || 0, -30);
  // Pixel art is even only at a whole scale.
  const first = fit > 0 ? Math.floor(fit) : fit;
  map.options.minZoom = Math.min(first - 1, 0);
  const view = numbersIn(address, "view", 3);
  if (view) map.setView([-view[1], view[0]], view[2]);
  else if (focus) map.setView(boundsOf(focus).getCenter(), Math.max(first, 0));
  else map.setView(boundsOf(whole).getCenter(), first);

  const setScale = () => container.style.setProperty("--scale", `${2 ** map.getZoom()}`);
  map.on("zoomend", setScale);
  setScale();
  map.on("moveend", () => {
    const { lat, lng } = map.getCenter();
    amendAddress({ view: [Math.round(lng), Math.round(-lat), +map.getZoom().toFixed(2)].join() });
  });
  return (openMap = map);
}

/**
 * Gives the map a class for as long as it is zoomed out further than that.
 * @param {L.Map} map
 * @param {string} name
 * @param {number} zoom
 */
function markWhenBelow(map, name, zoom) {
  const mark = () => map.getContainer().classList.toggle(name, map.getZoom() < zoom);
  map.on("moveend", mark);
  mark();
}

/**
 * @param {string} title
 * @param {string} note
 * @param {(Node | string)[]} contents
 */
function fillPanel(title, note, contents) {
  document.title = title;
  byId("panel").replaceChildren(element("summary", {}, title, element("small", {}, note)),
    ...contents);
}
