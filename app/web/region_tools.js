// The three ways of Kim et al. to choose a region. A mouse, a finger and the keyboard all drive them through
// press, move and release, in pixels of the original image.
import { numbers } from "./api.js";
import { rectangle, svg } from "./dom.js";

/** @typedef {import("./query.js").Region} Region */
/** @typedef {[number, number]} Point */

/**
 * @typedef {object} Canvas What a tool works on.
 * @property {() => Region} region
 * @property {(region: Region) => void} choose
 * @property {() => number} reach How near, in image pixels, counts as the same place.
 * @property {(point: Point) => boolean} takePointerAt
 * @property {() => SVGPathElement[]} segments Those of the level on show.
 *
 * @typedef {object} Tool
 * @property {string} hint
 * @property {(point: Point) => void} press
 * @property {(point: Point) => void} [release]
 * @property {(cursor: Point) => (SVGElement | undefined)[]} sketch What is under way.
 * @property {() => boolean} [cancel] False if nothing was under way.
 */

/** @param {Point} a @param {Point} b */
const boxBetween = (a, b) => [
  Math.min(a[0], b[0]),
  Math.min(a[1], b[1]),
  Math.max(a[0], b[0]),
  Math.max(a[1], b[1]),
];
/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Canvas} canvas @returns {Tool} */
export function boxTool(canvas) {
  /** @type {Point | undefined} */
  let anchor;
  let isSecondPress = false;
  return {
    hint: "Drag a box, or click a pointer, to search for that region.",
    press(point) {
      isSecondPress = Boolean(anchor);
      anchor ??= point;
    },
    release(point) {
      if (!anchor) return;
      const box = boxBetween(anchor, point);
      if (distance(anchor, point) < canvas.reach() / 2) {
        if (isSecondPress || canvas.takePointerAt(point)) anchor = undefined;
        return;
      }
      anchor = undefined;
      if (box[0] < box[2] && box[1] < box[3]) canvas.choose({ box: box.join() });
    },
    sketch: (cursor) => [anchor && rectangle(boxBetween(anchor, cursor), "sketch")],
    cancel() {
      const wasUnderWay = Boolean(anchor);
      anchor = undefined;
      return wasUnderWay;
    },
  };
}

/** @param {Canvas} canvas @returns {Tool} */
export function polygonTool(canvas) {
  /** @type {Point[]} */
  const corners = [];
  return {
    hint: "Click around the region, then on the first or last point again.",
    press(point) {
      const isRepeat =
        corners.length > 0 &&
        [corners[0], corners[corners.length - 1]].some((corner) => distance(corner, point) < canvas.reach());
      if (!isRepeat) corners.push(point);
      else if (corners.length >= 3) canvas.choose({ polygon: corners.splice(0).join() });
    },
    sketch: (cursor) => [
      svg("polyline", { class: "sketch", points: [...corners, cursor].join(" ") }),
      ...corners.map(([cx, cy], index) =>
        svg("circle", { class: "corner", cx, cy, r: canvas.reach() / (index ? 3 : 1.5) }),
      ),
    ],
    cancel: () => corners.splice(0).length > 0,
  };
}

/** @param {Canvas} canvas @returns {Tool} */
export function segmentTool(canvas) {
  /** @param {Point} point */
  const segmentAt = ([x, y]) => canvas.segments().find((path) => path.isPointInFill(new DOMPoint(x, y)));
  return {
    hint: "Click segments to add or drop them, from any level.",
    press(point) {
      const segment = segmentAt(point);
      if (!segment) return;
      const chosen = new Set(numbers(canvas.region().segments));
      const id = Number(segment.dataset.id);
      if (!chosen.delete(id)) chosen.add(id);
      canvas.choose(chosen.size > 0 ? { segments: [...chosen].join() } : {});
    },
    sketch: (cursor) => [svg("path", { class: "sketch", d: segmentAt(cursor)?.getAttribute("d") ?? "" })],
  };
}
