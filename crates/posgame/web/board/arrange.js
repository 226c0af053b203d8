// Finds places for a graph that has none, by stress majorisation: distances in the picture follow those in the graph.

/** @import {Point} from '../types.js' */

const MOST_POINTS = 400;
const ROUNDS = 200;

/** @param {number} count @param {Point[]} links @returns {Point[]} */
export function arrange(count, links) {
  if (count > MOST_POINTS || links.length === 0) {
    const side = Math.ceil(Math.sqrt(count));
    return Array.from({ length: count }, (_, at) => [at % side, Math.floor(at / side)]);
  }
  const steps = distances(count, links);
  /** @type {Point[]} */
  const points = steps.map((row, at) => [row[0] + Math.cos(at * 2.4), row[count - 1] + Math.sin(at * 2.4)]);
  for (let round = 0; round < ROUNDS; round++) {
    points.forEach(([x, y], one) => {
      let [sumX, sumY, total] = [0, 0, 0];
      points.forEach(([farX, farY], other) => {
        if (one === other) return;
        const wanted = steps[one][other];
        const [weight, stretch] = [1 / wanted ** 2, wanted / (Math.hypot(x - farX, y - farY) || 1)];
        sumX += weight * (farX + (x - farX) * stretch);
        sumY += weight * (farY + (y - farY) * stretch);
        total += weight;
      });
      if (total > 0) points[one] = [sumX / total, sumY / total];
    });
  }
  return points;
}

/** Parts that are not joined lie a step further apart than any that are. @param {number} count @param {Point[]} links */
function distances(count, links) {
  const around = Array.from({ length: count }, () => /** @type {number[]} */ ([]));
  for (const [one, other] of links) {
    around[one].push(other);
    around[other].push(one);
  }
  const rows = around.map((_, from) => {
    const row = new Map([[from, 0]]);
    for (const [at, steps] of row) for (const next of around[at]) if (!row.has(next)) row.set(next, steps + 1);
    return row;
  });
  const apart = 1 + Math.max(...rows.map((row) => Math.max(...row.values())));
  return rows.map((row) => around.map((_, to) => row.get(to) ?? apart));
}
