// The page that shows how the levels connect: a thumbnail for each, and a line for their doors.

const CELL = { width: 190, height: 160 };
const NODE = { width: 128, height: 96 };
const MOST_THUMBNAILS = 250; // with more levels in view, they are too small to be worth loading
const MOST_LABEL_LETTERS = 22;
const LETTER_WIDTH = 0.6; // in parts of the font's size

/** @type {{ level: Level, box: Box }[] | undefined} */
let graphNodes;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.append(...children);
  return made;
}

/**
 * How far a box is from the middle of its level, in parts of the level's size.
 * @param {Level} level
 * @param {Box | undefined} box
 */
function offCentre({ width, height }, box) {
  return box ? [(box[0] + box[2] / 2) / width - 0.5, (box[1] + box[3] / 2) / height - 0.5] : [0, 0];
}

/** Worlds are left out, since their levels stand for them. */
function layOutLevels() {
  const levels = LEVELS.filter(({ parts }) => parts.length === 0);
  const indexes = new Map(levels.map((level, index) => [level, index]));
  /** @type {Graph} */
  const graph = levels.map(() => []);
  levels.forEach((level, from) => {
    for (const door of level.doors) {
      const to = door.to === undefined ? undefined : indexes.get(LEVELS[door.to]);
      if (to === undefined || to === from || graph[from].some((step) => step.to === to)) continue;
      const [out, into] = [offCentre(level, door.box), offCentre(levels[to], door.arrival)];
      const way = [out[0] - into[0], out[1] - into[1]];
      graph[from].push({ to, way });
      graph[to].push({ to: from, way: way.map((value) => -value) });
    }
  });
  return layOut(graph).map(([column, row], index) => {
    const level = levels[index];
    const scale = Math.min(NODE.width / level.width, NODE.height / level.height);
    const [width, height] = [level.width, level.height].map((side) => Math.max(side * scale, 12));
    /** @type {Box} */
    const box = [(column + 0.5) * CELL.width - width / 2, (row + 0.5) * CELL.height - height / 2,
      width, height];
    return { level, box };
  });
}

/** @param {Placed} node */
function drawNode({ level, box: [x, y, width, height] }) {
  const letters = [...level.title.replace(/\.(tmx|tmj|json|xml)$/i, "")];
  if (letters.length > MOST_LABEL_LETTERS) letters.splice(10, letters.length - 20, "…");
  const isFaulty = level.faults.some(({ kind }) => kind !== "warning");
  const style = `--most-size: ${CELL.width / (LETTER_WIDTH * letters.length)}px`;
  return svgElement("g", { class: isFaulty ? "faulty" : "" },
    svgElement("title", {}, level.name),
    svgElement("rect", { x, y, width, height }),
    svgElement("image", { x, y, width, height }),
    svgElement("text", { x: x + width / 2, y: y + height + 18, style }, letters.join("")));
}

/**
 * A long line bends, or it would seem to end at each level of a row that it passes.
 * @param {Box} from
 * @param {Box} to
 */
function curveBetween(from, to) {
  const [[x1, y1], [x2, y2]] = [from, to].map(([x, y, across, down]) =>
    [x + across / 2, y + down / 2]);
  const length = Math.hypot(x2 - x1, y2 - y1);
  const bend = length > 1.5 * CELL.width ? 0.8 * CELL.height / length : 0;
  const middle = [(x1 + x2) / 2 + (y2 - y1) * bend, (y1 + y2) / 2 - (x2 - x1) * bend];
  return `M ${x1},${y1} Q ${middle} ${x2},${y2}`;
}

/**
 * A line for each pair of levels that a door joins.
 * @param {Placed[]} nodes
 */
function drawLines(nodes) {
  const boxes = new Map(nodes.map(({ level, box }) => [level, box]));
  return nodes.flatMap(({ level, box }) => levelsAfter(level).flatMap((other) => {
    const end = boxes.get(other);
    const leadsBack = levelsAfter(other).includes(level);
    if (!end || (leadsBack && other.name < level.name)) return [];
    const line = svgElement("path",
      { d: curveBetween(box, end), class: leadsBack ? "" : "one-way" });
    return [{ ends: [level, other], line }];
  }));
}

/**
 * @param {Level | undefined} chosen
 * @param {Placed[]} nodes
 * @param {{ ends: Level[] }[]} lines
 */
function fillPanelOfConnections(chosen, nodes, lines) {
  /** @param {Level} level */
  const levelRow = (level) => row(addressOf({ connections: level.name }), level.title);
  if (chosen) {
    fillPanel(chosen.title, "", [
      row(linkTo(chosen), "Open this level"),
      listOf("Leads to", levelsAfter(chosen), levelRow),
      listOf("Entered from", levelsBefore(chosen), levelRow),
    ]);
    return;
  }
  const joined = new Set(lines.flatMap(({ ends }) => ends));
  const alone = nodes.map(({ level }) => level).filter((level) => !joined.has(level));
  fillPanel("Connections", `${counted(nodes.length, "level")}, ${counted(lines.length, "line")}`, [
    row(undefined, "Click a level to follow its doors, and again to open it. A dashed line leads " +
      "one way only. A red edge marks a level with errors."),
    listOf("Joined to no other", alone, levelRow),
  ]);
}

/** @param {URLSearchParams} address */
function showConnections(address) {
  const nodes = graphNodes ?? (graphNodes = layOutLevels());
  const lines = drawLines(nodes);
  const shapes = nodes.map(drawNode);
  let chosen = nodes.find(({ level }) => level.name === address.get("connections"));

  /** Returns the nodes that stand out. */
  function markChosen() {
    const level = chosen?.level;
    const own = lines.filter(({ ends }) => ends.some((end) => end === level));
    const near = new Set([level, ...own.flatMap(({ ends }) => ends)]);
    shapes.forEach((shape, index) => {
      shape.classList.toggle("chosen", nodes[index] === chosen);
      shape.classList.toggle("faint", Boolean(chosen) && !near.has(nodes[index].level));
    });
    for (const each of lines) {
      each.line.classList.toggle("chosen", own.includes(each));
      each.line.classList.toggle("faint", Boolean(chosen) && !own.includes(each));
    }
    fillPanelOfConnections(level, nodes, lines);
    return nodes.filter((node) => near.has(node.level));
  }
  const neighbours = markChosen();

  const [width, height] = [0, 1].map((axis) =>
    nodes.reduce((most, { box }) => Math.max(most, box[axis] + box[axis + 2]), 0) + 40);
  const map = createMap([0, 0, width, height], address, chosen?.box);
  map.options.maxZoom = 2;
  if (chosen && !address.has("view")) {
    const around = neighbours.reduce((all, { box }) => all.extend(boundsOf(box)),
      boundsOf(chosen.box));
    map.fitBounds(around, { maxZoom: 0, padding: [40, 40], animate: false });
  }
  markWhenBelow(map, "no-names", -1.3);
  const svg = svgElement("svg", { viewBox: `0 0 ${width} ${height}` });
  for (const shape of [...lines.map(({ line }) => line), ...shapes]) svg.append(shape);
  L.svgOverlay(svg, boundsOf([0, 0, width, height]), { className: "graph" }).addTo(map);

  function update() {
    const view = boxInView(map);
    const seen = [...nodes.keys()].filter((index) => boxesMeet(nodes[index].box, view));
    for (const index of seen.length <= MOST_THUMBNAILS ? seen : []) {
      const image = shapes[index].querySelector("image");
      if (!image?.hasAttribute("href")) image?.setAttribute("href", nodes[index].level.thumbnail);
    }
  }
  map.on("moveend", update);
  update();

  // The whole cell counts, as a level may be only a few pixels wide.
  map.on("click", (/** @type {L.LeafletMouseEvent} */ { latlng }) => {
    const clicked = nodes.find(({ box: [x, y, across, down] }) =>
      Math.abs(x + across / 2 - latlng.lng) < CELL.width / 2 &&
      Math.abs(y + down / 2 + latlng.lat) < CELL.height / 2);
    if (clicked && clicked === chosen) {
      location.hash = linkTo(clicked.level);
      return;
    }
    chosen = clicked;
    amendAddress({ connections: chosen?.level.name ?? "" });
    markChosen();
  });
}
