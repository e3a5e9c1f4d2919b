// Gives each node of a graph a cell of a grid, so that two nodes lie about as far apart as there
// are steps between them. Each connected group is laid out by stress majorization, which starts
// from the directions of the doors, so that what lies to the east tends to be drawn there.

/** @typedef {{ to: number, way: number[] }[][]} Graph For each node, its steps to others. */

const LAYOUT_ROUNDS = 40;
const MOST_PIVOTS = 400; // in a larger group, only so many nodes are measured from

/**
 * Searches breadth first.
 * @param {Graph} graph
 * @param {number} start
 * @returns {Map<number, number>} the steps to each node that is reached, nearest first
 */
function stepsFrom(graph, start) {
  const steps = new Map([[start, 0]]);
  for (const [node, count] of steps)
    for (const { to } of graph[node]) if (!steps.has(to)) steps.set(to, count + 1);
  return steps;
}

/**
 * @param {Graph} graph
 * @param {number[]} group in the order of a search from the first
 * @param {number[][]} points which it sets for the group
 */
function followDoors(graph, group, points) {
  points[group[0]] = [0, 0];
  for (const node of group) {
    for (const { to, way } of graph[node]) {
      // The nudge parts levels whose doors lead the same way.
      const [x, y] = [way[0] + 0.1 * Math.cos(to), way[1] + 0.1 * Math.sin(to)];
      const length = Math.hypot(x, y);
      if (!points[to]) points[to] = [points[node][0] + x / length, points[node][1] + y / length];
    }
  }
}

/**
 * @param {Graph} graph
 * @param {number[]} group
 * @param {number[][]} points
 */
function relax(graph, group, points) {
  const stride = Math.ceil(group.length / MOST_PIVOTS);
  const pivots = group.filter((_, index) => index % stride === 0);
  const tables = pivots.map((pivot) => {
    const table = new Int32Array(graph.length);
    stepsFrom(graph, pivot).forEach((steps, node) => (table[node] = steps));
    return table;
  });
  for (let round = 0; round < LAYOUT_ROUNDS && group.length > 1; round++) {
    for (const node of group) {
      const point = points[node];
      let [sumX, sumY, weights] = [0, 0, 0];
      /** @type {(other: number[], distance: number, weight: number) => void} */
      const pull = (other, distance, weight) => {
        const x = point[0] - other[0];
        const y = point[1] - other[1];
        const stretch = distance / (Math.sqrt(x * x + y * y) || 1);
        sumX += weight * (other[0] + x * stretch);
        sumY += weight * (other[1] + y * stretch);
        weights += weight;
      };
      for (const { to } of graph[node]) pull(points[to], 1, 1);
      for (let index = 0; index < pivots.length; index++) {
        const steps = tables[index][node];
        if (steps > 1) pull(points[pivots[index]], steps, stride / (steps * steps));
      }
      points[node] = [sumX / weights, sumY / weights];
    }
  }
}

/**
 * Moves each point to the nearest free cell. Those with the most doors choose first.
 * @param {Graph} graph
 * @param {number[]} group
 * @param {number[][]} points
 */
function snapToCells(graph, group, points) {
  const taken = new Set();
  // The middle of a large group is crowded, so its steps need more cells.
  const step = Math.max(1, 0.75 * group.length ** 0.14);
  for (const node of [...group].sort((a, b) => graph[b].length - graph[a].length)) {
    const [x, y] = points[node].map((value) => value * step);
    let nearest;
    for (let reach = 1, least = Infinity; !nearest; reach *= 2) {
      for (let row = Math.round(y) - reach; row <= y + reach; row++) {
        for (let column = Math.round(x) - reach; column <= x + reach; column++) {
          const distance = Math.hypot(column - x, row - y);
          if (distance < least && !taken.has(`${column},${row}`))
            [nearest, least] = [[column, row], distance];
        }
      }
    }
    taken.add(nearest.join());
    points[node] = nearest;
  }
}

/**
 * Sets the groups in rows, the largest first.
 * @param {number[][]} groups
 * @param {number[][]} points
 */
function packGroups(groups, points) {
  const blocks = groups.sort((a, b) => b.length - a.length).map((group) => {
    const [columns, rows] = [0, 1].map((axis) => group.map((node) => points[node][axis]));
    const [left, top] = [Math.min(...columns), Math.min(...rows)];
    const gap = group.length > 1 ? 2 : 1;
    const [width, height] = [Math.max(...columns) - left + gap, Math.max(...rows) - top + gap];
    return { group, left, top, width, height };
  });
  const area = blocks.reduce((sum, { width, height }) => sum + width * height, 0);
  const rowWidth = Math.max(Math.sqrt(area * 1.5), ...blocks.map(({ width }) => width));
  let [x, y, bottom] = [0, 0, 0];
  for (const { group, left, top, width, height } of blocks) {
    if (x + width > rowWidth) [x, y] = [0, bottom];
    for (const node of group)
      points[node] = [points[node][0] - left + x, points[node][1] - top + y];
    x += width;
    bottom = Math.max(bottom, y + height);
  }
}

/**
 * @param {Graph} graph in which every step has one back
 * @returns {number[][]} a column and a row for each node, none below 0 and no two alike
 */
function layOut(graph) {
  /** @type {number[][]} */
  const points = new Array(graph.length);
  const groups = [];
  for (let start = 0; start < graph.length; start++) {
    if (points[start]) continue;
    const group = [...stepsFrom(graph, start).keys()];
    followDoors(graph, group, points);
    relax(graph, group, points);
    snapToCells(graph, group, points);
    groups.push(group);
  }
  packGroups(groups, points);
  return points;
}
