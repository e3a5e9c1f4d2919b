// The page of one level, or of a world, which shows all its levels with their markers.

const PIN_SIDE = 22;
const FAULT_SIGNS = { error: "!", warning: "!", lost: "?" };

/**
 * @param {Level} level
 * @returns {Placed[]} back to front
 */
function placedIn(level) {
  if (level.parts.length === 0) return [{ level, box: [0, 0, level.width, level.height] }];
  return [...level.parts].sort((a, b) => a.depth - b.depth)
    .flatMap(({ level: index, box }) => (index === undefined ? [] : { level: LEVELS[index], box }));
}

/**
 * A door to another level of the world that is shown stays in the world.
 * @param {Door} door
 * @param {Level} shown
 * @param {Placed[]} levels
 */
function linkOfDoor(door, shown, levels) {
  if (door.to === undefined) return undefined;
  const to = LEVELS[door.to];
  const placed = shown.parts.length > 0 && levels.find(({ level }) => level === to);
  if (!placed) return linkTo(to, door.arrival);
  return linkTo(shown, door.arrival ? onMap(placed, door.arrival) : placed.box);
}

/** @param {Door} door */
function nameOfDoor(door) {
  return door.to === undefined ? `${door.target} (not in this atlas)` : LEVELS[door.to].title;
}

/**
 * @param {L.Map} map
 * @param {Box} box
 * @param {HTMLElement} pin
 * @param {number} shift to the right of the box's middle, in the page's pixels
 */
function addPin(map, box, pin, shift) {
  const icon = L.divIcon({
    html: pin, className: "", iconSize: [PIN_SIDE, PIN_SIDE], popupAnchor: [shift, -PIN_SIDE / 2],
    iconAnchor: [PIN_SIDE / 2 - shift, PIN_SIDE / 2],
  });
  return L.marker(boundsOf(box).getCenter(), { icon, keyboard: false }).addTo(map);
}

/**
 * @param {L.Map} map
 * @param {Placed} placed
 * @param {Level} shown
 * @param {Placed[]} levels
 */
function addDoors(map, placed, shown, levels) {
  for (const door of placed.level.doors) {
    if (!door.box || (door.isEdge && shown !== placed.level)) continue;
    const box = onMap(placed, door.box);
    const href = linkOfDoor(door, shown, levels);
    const title = `To ${nameOfDoor(door)}`;
    L.rectangle(boundsOf(box), { color: "#5cc8ff", weight: 1, interactive: false }).addTo(map);
    const pin = element("a", {
      class: href ? "pin door" : "pin shut", title, "aria-label": title, ...(href && { href }),
    }, href ? "→" : "×");
    const marker = addPin(map, box, pin, 0);
    if (!href) marker.bindPopup(element("p", {}, title));
  }
}

/**
 * The faults of one spot share a pin, which stands beside any door that is there.
 * @param {L.Map} map
 * @param {Placed} placed
 */
function addFaults(map, placed) {
  const { faults, doors } = placed.level;
  const doorSpots = new Set(doors.map(({ box }) => box?.join()));
  /** @type {Map<string, { box: Box, faults: Fault[] }>} */
  const spots = new Map();
  for (const fault of faults) {
    if (!fault.box) continue;
    const spot = spots.get(fault.box.join()) ?? { box: fault.box, faults: [] };
    spot.faults.push(fault);
    spots.set(fault.box.join(), spot);
  }
  for (const [key, spot] of spots) {
    const { kind } = spot.faults.find((fault) => fault.kind !== "warning") ?? spot.faults[0];
    const texts = spot.faults.map(({ text }) => text);
    const pin = element("span", { class: `pin ${kind}`, title: texts.join("\n") },
      FAULT_SIGNS[kind]);
    addPin(map, onMap(placed, spot.box), pin, doorSpots.has(key) ? PIN_SIDE : 0)
      .bindPopup(element("div", {}, ...texts.map((text) => element("p", {}, text))));
  }
}

/**
 * @param {L.Map} map
 * @param {Placed} placed
 */
function addCaption(map, { level, box }) {
  const html = element("a", { class: "caption", href: linkTo(level), title: level.title },
    level.title);
  html.style.setProperty("--level-width", `${box[2]}px`);
  const icon = L.divIcon({ html, className: "", iconSize: [0, 0] });
  L.marker(boundsOf(box).getNorthWest(), { icon, keyboard: false }).addTo(map);
}

/**
 * Those of the placed levels, with their boxes on the map, and then any others of the world.
 * @param {Level} shown
 * @param {Placed[]} levels
 * @returns {Fault[]}
 */
function faultsOf(shown, levels) {
  if (shown.parts.length === 0) return shown.faults;
  const all = levels.flatMap((placed) =>
    placed.level.faults.map((fault) => ({ ...fault, box: fault.box && onMap(placed, fault.box) })));
  const texts = new Set();
  return [...all, ...shown.faults].filter(({ text }) => !texts.has(text) && texts.add(text));
}

/**
 * @param {Level} shown
 * @param {Placed[]} levels
 */
function fillPanelOfLevel(shown, levels) {
  const index = LEVELS.indexOf(shown);
  const faults = faultsOf(shown, levels);
  const isWorld = shown.parts.length > 0;
  const worlds = LEVELS.filter(({ parts }) => parts.some(({ level }) => level === index));
  /** @param {Level} level */
  const levelRow = (level) => row(linkTo(level), level.title);
  const note = isWorld ? counted(levels.length, "level") : counted(shown.doors.length, "door");
  fillPanel(shown.title, `${note}, ${counted(faults.length, "fault")}`, [
    row(shown.picture, "The whole picture", `${shown.width} × ${shown.height}`),
    isWorld ? "" : row(addressOf({ connections: shown.name }), "Show its connections"),
    listOf("Part of", worlds, levelRow),
    listOf("Doors", shown.doors, (door) =>
      row(linkOfDoor(door, shown, levels), nameOfDoor(door), door.name)),
    listOf("Entered from", levelsBefore(shown), levelRow),
    listOf("Levels", isWorld ? levels.map(({ level }) => level) : [], levelRow),
    listOf("Faults", faults, ({ box, text, kind }) => {
      const made = row(box && linkTo(shown, box), text);
      made.classList.add("fault", kind);
      return made;
    }),
  ]);
}

/**
 * @param {Level} shown
 * @param {URLSearchParams} address
 */
function showLevel(shown, address) {
  const levels = placedIn(shown);
  fillPanelOfLevel(shown, levels);
  const mark = /** @type {Box | undefined} */ (numbersIn(address, "mark", 4));
  const map = createMap([0, 0, shown.width, shown.height], address, mark);
  const usualWidth = levels.map(({ box }) => box[2]).sort((a, b) => a - b)[levels.length >> 1];
  markWhenBelow(map, "small-pins", Math.min(Math.log2(250 / usualWidth), 0));
  markWhenBelow(map, "no-names", Math.log2(80 / usualWidth));
  addTiles(map, levels);
  for (const placed of levels) {
    addDoors(map, placed, shown, levels);
    addFaults(map, placed);
    if (placed.level !== shown) addCaption(map, placed);
  }
  if (!mark) return;
  const style = { color: "#fff", fill: false, interactive: false };
  L.rectangle(boundsOf(mark), { ...style, weight: 2 }).addTo(map);
  for (const [color, weight] of /** @type {const} */ ([["#101018", 7], ["#fff", 3]]))
    L.circleMarker(boundsOf(mark).getCenter(), { ...style, radius: 26, color, weight }).addTo(map);
}
