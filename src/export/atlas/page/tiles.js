// Keeps on the map just those tiles that are in view, each from the smallest size that is sharp
// enough. Leaflet's own tile layer cannot do that for the many pyramids of a world.

/** @typedef {{ level: Level, box: Box }} Placed A level, and where it lies on the map. */
/** @typedef {{ url: string, box: Box, isCrisp?: boolean }} Tile */

// How far a shrunken tile may be enlarged on the screen before the next size takes over.
const MOST_BLUR = 1.5;

/**
 * From the pixels of a level's picture to those of the map.
 * @param {Placed} placed
 * @param {Box} box
 * @returns {Box}
 */
function onMap({ level, box: [left, top, width, height] }, box) {
  const [across, down] = [width / level.width, height / level.height];
  return [left + box[0] * across, top + box[1] * down, box[2] * across, box[3] * down];
}

/**
 * @param {Placed} placed
 * @param {Box} view
 * @param {number} scale from the map's pixels to the screen's
 * @returns {Tile[]}
 */
function tilesInView(placed, view, scale) {
  const { level, box } = placed;
  if (!boxesMeet(box, view)) return [];
  const ownScale = scale * box[2] / level.width;
  /** @param {number} shrink */
  const isSharp = (shrink) => shrink > 1 && shrink * ownScale <= MOST_BLUR;
  if (isSharp(level.width / level.thumbnailWidth)) return [{ url: level.thumbnail, box }];
  const shrink = Math.max(1, ...level.tilings.map((each) => each.shrink).filter(isSharp));
  const isCrisp = shrink === 1 && ownScale >= 1;
  const tiling = level.tilings.find((each) => each.shrink === shrink);
  if (!tiling) return [{ url: level.picture, box, isCrisp }];

  const [width, height] = [tiling.width * shrink, tiling.height * shrink];
  const tiles = [];
  for (let y = 0; y < level.height; y += height) {
    for (let x = 0; x < level.width; x += width) {
      const size = [Math.min(width, level.width - x), Math.min(height, level.height - y)];
      tiles.push({
        url: `${level.tiles}/${shrink}-${x / width}-${y / height}.png`,
        box: onMap(placed, [x, y, size[0], size[1]]),
        isCrisp,
      });
    }
  }
  return tiles.filter((tile) => boxesMeet(tile.box, view));
}

/**
 * @param {L.Map} map
 * @param {Placed[]} levels back to front
 */
function addTiles(map, levels) {
  const pane = "tilePane";
  /** @type {Map<string, L.ImageOverlay>} */
  const shown = new Map();
  let wanted = new Set();

  // Old tiles stay until the new ones have loaded, so that the map never blinks.
  function dropOldTiles() {
    if ([...wanted].some((key) => !shown.get(key)?.getElement()?.complete)) return;
    for (const [key, overlay] of shown) {
      if (wanted.has(key)) continue;
      overlay.remove();
      shown.delete(key);
    }
  }

  function update() {
    const view = boxInView(map);
    const scale = 2 ** map.getZoom() * devicePixelRatio;
    wanted = new Set();
    levels.forEach((placed, zIndex) => {
      for (const tile of tilesInView(placed, view, scale)) {
        const key = `${zIndex} ${tile.url}`;
        wanted.add(key);
        if (!shown.has(key)) {
          shown.set(key, L.imageOverlay(tile.url, boundsOf(tile.box), { pane, zIndex })
            .on("load error", dropOldTiles).addTo(map));
        }
        shown.get(key)?.getElement()?.classList.toggle("crisp", Boolean(tile.isCrisp));
      }
    });
    dropOldTiles();
  }

  map.on("moveend drag", update);
  update();
}
