// Takes the editor to a fault: opens its file, selects what is at fault, and centres the view.
import { placeAt } from "./places.mjs";
import { readText } from "./program.mjs";

/** @typedef {import("./program.mjs").Fault} Fault */
/** @typedef {import("./places.mjs").Place} Place */

/** @param {TileMap | GroupLayer} parent @returns {Layer[]} with those inside groups */
function layersOf(parent) {
  const layers = [];
  for (let index = 0; index < parent.layerCount; index++) {
    const layer = parent.layerAt(index);
    layers.push(layer);
    if (layer.isGroupLayer) layers.push(...layersOf(/** @type {GroupLayer} */ (layer)));
  }
  return layers;
}

/** @param {Layer[]} layers @param {number | undefined} id @returns {MapObject[]} */
function objectsWithId(layers, id) {
  const found = [];
  for (const layer of layers.filter((each) => each.isObjectLayer))
    found.push(.../** @type {ObjectGroup} */ (layer).objects.filter((each) => each.id === id));
  return found;
}

/** @param {point} point in the screen's coordinates @param {Layer | null | undefined} layer */
function centreOn(point, layer) {
  let { x, y } = point;
  for (let each = layer; each; each = each.parentLayer) {
    x += each.offset.x;
    y += each.offset.y;
  }
  tiled.mapEditor.currentMapView.centerOn(x, y);
}

/** @param {TileMap} map @param {Fault} fault @param {Place} place */
function showInMap(map, fault, place) {
  const layers = layersOf(map);
  // Names may repeat, so the line decides between layers of one name.
  const named = layers.filter((each) => fault.layer === undefined || each.name === fault.layer);
  const layer = named.find((each) => each.id === place.layer) ||
    (fault.layer === undefined ? undefined : named[0]);
  // After a bad merge an id can belong to several objects, and then all are selected.
  const objects = objectsWithId(layers, fault.object === undefined ? place.object : fault.object);

  map.selectedObjects = [];
  // The cell of an earlier fault would still look at fault, and would keep the brushes within it.
  if ((layer || objects.length > 0) && map.selectedArea.boundingRect.width > 0)
    map.selectedArea.set(Qt.rect(0, 0, 0, 0));
  if (layer) {
    map.selectedLayers = [layer];
    tiled.trigger("LayerProperties"); // or the Properties view stays on the last object
  } else if (fault.cell) {
    tiled.trigger("MapProperties");
  }
  if (objects.length > 0) {
    const object = objects.find((each) => layer && each.layer && each.layer.id === layer.id) ||
      objects[0];
    if (object.layer) map.selectedLayers = [object.layer];
    map.selectedObjects = objects;
    centreOn(map.pixelToScreen(object.x, object.y), object.layer);
  } else if (fault.cell) {
    const [x, y] = fault.cell;
    map.selectedArea.set(Qt.rect(x, y, 1, 1));
    centreOn(map.tileToScreen(x, y), layer);
  }
}

/** @param {Fault} fault */
export function showFault(fault) {
  const { file, line, column } = fault;
  const isOpen = tiled.openAssets.some((asset) => asset.fileName === file);
  const canOpen = isOpen ||
    File.exists(file) && (tiled.mapFormatForFile(file) || tiled.tilesetFormatForFile(file));
  const asset = canOpen && tiled.open(file);
  if (!asset) {
    // Qt takes a message for HTML if its first line has a tag, so that line is ours alone.
    tiled.alert("This fault is in another file:\n\n" +
      `${file}${line ? `, line ${line}` : ""}\n\n${fault.message}`, "Diorama");
    return;
  }
  const place = line && File.exists(file) ? placeAt(readText(file), line, column) : {};
  if (asset.isTileMap) {
    showInMap(/** @type {TileMap} */ (asset), fault, place);
  } else if (asset.isTileset) {
    const tileset = /** @type {Tileset} */ (asset);
    tileset.selectedTiles = tileset.tiles.filter((tile) => tile.id === place.tile);
  }
}
