import { numbers } from "./api.js";
import { html, icon, label, rectangle, redraw, svg } from "./dom.js";
import { boxTool, polygonTool, segmentTool } from "./region_tools.js";

/** @typedef {import("./query.js").Region} Region */
/** @typedef {import("./region_tools.js").Point} Point */

const TOOLS = { box: boxTool, polygon: polygonTool, segments: segmentTool };
const LEVELS = ["Coarse", "Medium", "Fine"];
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Its region, and the number of its button. @param {import("./api.js").Pointer} pointer @param {number} index */
function pointerMarks({ roi, phrase }, index) {
  const outline = rectangle(roi, "pointed");
  if (phrase) outline.append(svg("title", {}, phrase));
  return [outline, svg("text", { x: roi[0], y: roi[1], dy: "-0.3em" }, String(index + 1))];
}

/** A picture with its pointers, on which a region is chosen. */
export class RegionPicker {
  /** @type {Region | undefined} Undefined while the picture is not the query's example. */
  #region;
  /** @type {import("./api.js").Segment[][] | undefined} */
  #levels;
  #level = 1;
  /** @type {keyof typeof TOOLS} */
  #toolName = "box";
  /** @type {Point} */
  #cursor;
  #toolbar = html("div", { class: "toolbar" });
  #help = html("div", { class: "help" });
  #pointerList = html("div", { class: "pointer-list" });
  #segmentLayer = svg("g", { class: "segments" });
  #chosenLayer = svg("g", { class: "chosen" });
  #sketchLayer = svg("g");
  #picture;
  #choose;
  /** @type {SVGSVGElement} */
  #stage;
  /** @type {import("./region_tools.js").Tool} */
  #tool;

  /**
   * @param {import("./api.js").Picture} picture @param {Region | undefined} region
   * @param {(region: Region) => void} choose
   */
  constructor(picture, region, choose) {
    const { url, width, height, pointers } = picture;
    this.#picture = picture;
    this.#choose = choose;
    this.#cursor = [Math.round(width / 2), Math.round(height / 2)];
    if (region?.polygon || region?.segments) this.#toolName = region.polygon ? "polygon" : "segments";
    this.#tool = this.#newTool();
    this.#stage = svg(
      "svg",
      {
        class: "stage",
        viewBox: `0 0 ${width} ${height}`,
        tabindex: 0,
        role: "application",
        "aria-label": "The figure. Arrow keys move the cursor, faster with Shift, and Enter clicks.",
        onpointerdown: (/** @type {PointerEvent} */ event) => {
          if (event.button !== 0) return;
          this.#stage.setPointerCapture(event.pointerId);
          this.#act(this.#pointOf(event), this.#tool.press);
        },
        onpointermove: (event) => this.#act(this.#pointOf(event)),
        onpointerup: (event) => this.#act(this.#pointOf(event), this.#tool.release),
        onpointerleave: () => this.#toolName === "segments" && this.#sketchLayer.replaceChildren(),
        onkeydown: (event) => this.#onKey(event),
      },
      svg("image", { href: url, width, height, preserveAspectRatio: "none" }),
      this.#segmentLayer,
      svg(
        "g",
        { class: "pointers", "font-size": Math.max(width, height) / 38 },
        ...pointers.flatMap(pointerMarks),
      ),
      this.#chosenLayer,
      this.#sketchLayer,
    );
    this.element = html(
      "div",
      { class: "picker" },
      this.#toolbar,
      this.#stage,
      this.#help,
      this.#pointerList,
    );
    this.show(region);
    picture.levels.then((levels) => {
      this.#levels = levels;
      this.show(this.#region);
    });
  }

  /** @param {Region | undefined} region */
  show(region) {
    this.#region = region;
    this.#stage.dataset.tool = this.#toolName;
    const shown = this.#toolName === "segments" ? (this.#levels?.[this.#level] ?? []) : [];
    redraw(this.#segmentLayer, ...shown.map(({ id, outline }) => svg("path", { d: outline, "data-id": id })));
    redraw(this.#chosenLayer, ...this.#outlines(region ?? {}));
    this.#drawControls();
  }

  /** @param {Region} region */
  #outlines({ box, polygon, segments, pointer_index }) {
    const bounds = box ? numbers(box) : this.#picture.pointers[Number(pointer_index)]?.roi;
    const known = new Map(this.#levels?.flat().map(({ id, outline }) => [id, outline]));
    return [
      bounds && rectangle(bounds, ""),
      polygon && svg("polygon", { points: polygon }),
      ...numbers(segments).map((id) => svg("path", { d: known.get(id) })),
    ];
  }

  #drawControls() {
    const region = this.#region;
    /** @param {string} text @param {boolean} pressed @param {() => void} onclick @param {SVGElement} [symbol] @param {boolean} [disabled] */
    const toggle = (text, pressed, onclick, symbol, disabled) =>
      html("button", { "aria-pressed": pressed, "data-key": text, disabled, onclick }, symbol, text);
    const tools = /** @type {(keyof typeof TOOLS)[]} */ (Object.keys(TOOLS)).map((name) =>
      toggle(
        label(name),
        name === this.#toolName,
        () => this.#useTool(name),
        icon(name),
        name === "segments" && this.#levels?.length === 0,
      ),
    );
    redraw(
      this.#toolbar,
      html("div", { class: "switch", role: "group", "aria-label": "Tool" }, ...tools),
      toggle("Whole image", Boolean(region && Object.keys(region).length === 0), () => this.#choose({})),
    );
    const levels = LEVELS.map((name, level) =>
      toggle(name, level === this.#level, () => {
        this.#level = level;
        this.show(region);
      }),
    );
    redraw(
      this.#help,
      html("span", {}, this.#tool.hint),
      this.#toolName === "segments" &&
        html("div", { class: "switch", role: "group", "aria-label": "Level" }, ...levels),
      this.#toolName === "box" &&
        region?.box &&
        html(
          "label",
          {
            class: "choice",
            title: "Keep only the segments inside the box that differ from those that cross its edge",
          },
          html("input", {
            type: "checkbox",
            checked: Boolean(region.foreground),
            "data-key": "foreground",
            onchange: () => this.#choose({ box: region.box, foreground: region.foreground ? "" : "true" }),
          }),
          "Foreground only",
        ),
    );
    redraw(
      this.#pointerList,
      ...this.#picture.pointers.map(({ kind }, index) =>
        toggle(
          `${label(kind)} ${index + 1}`,
          region?.pointer_index === String(index),
          () => this.#choose({ pointer_index: String(index) }),
          icon("pointer"),
        ),
      ),
    );
  }

  /** @param {keyof typeof TOOLS} name */
  #useTool(name) {
    this.#toolName = name;
    this.#tool = this.#newTool();
    this.#sketchLayer.replaceChildren();
    this.show(this.#region);
  }

  #newTool() {
    return TOOLS[this.#toolName]({
      region: () => this.#region ?? {},
      choose: (region) =>
        this.#choose(region.box && this.#region?.foreground ? { ...region, foreground: "true" } : region),
      reach: () => this.#reach(),
      takePointerAt: (point) => this.#takePointerAt(point),
      segments: () => [...this.#segmentLayer.querySelectorAll("path")],
    });
  }

  #reach() {
    return 9 / (this.#stage.getScreenCTM()?.a ?? 1);
  }

  /** A click on a pointer's shaft, or else within its region. @param {Point} point */
  #takePointerAt([x, y]) {
    const { pointers } = this.#picture;
    let index = pointers.findIndex(({ tip, tail }) => {
      const [dx, dy] = tail ? [tail[0] - tip[0], tail[1] - tip[1]] : [0, 0];
      const along = Math.max(
        0,
        Math.min(1, ((x - tip[0]) * dx + (y - tip[1]) * dy) / (dx * dx + dy * dy || 1)),
      );
      return Math.hypot(x - tip[0] - along * dx, y - tip[1] - along * dy) < 1.5 * this.#reach();
    });
    if (index < 0)
      index = pointers.findIndex(({ roi }) => x >= roi[0] && y >= roi[1] && x <= roi[2] && y <= roi[3]);
    if (index >= 0) this.#choose({ pointer_index: String(index) });
    return index >= 0;
  }

  /** @param {PointerEvent} event @returns {Point} */
  #pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#stage.getScreenCTM()?.inverse());
    return [x, y];
  }

  /** Moves the cursor, within the image. @param {Point} point @param {(((point: Point) => void) | undefined)[]} actions */
  #act([x, y], ...actions) {
    const { width, height } = this.#picture;
    const cursor = (this.#cursor = [
      Math.round(Math.max(0, Math.min(width, x))),
      Math.round(Math.max(0, Math.min(height, y))),
    ]);
    for (const action of actions) action?.(this.#cursor);
    const crosshair = svg("path", {
      class: "crosshair",
      d: `M${cursor[0]} 0V${height}M0 ${cursor[1]}H${width}`,
    });
    redraw(this.#sketchLayer, ...this.#tool.sketch(this.#cursor), crosshair);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const arrow = ARROWS[event.key];
    const step = Math.max(1, this.#reach() * (event.shiftKey ? 4 : 0.6));
    if (arrow) this.#act([this.#cursor[0] + arrow[0] * step, this.#cursor[1] + arrow[1] * step]);
    else if (event.key === "Enter" || event.key === " ")
      this.#act(this.#cursor, this.#tool.press, this.#tool.release);
    else if (event.key === "Escape" && this.#tool.cancel?.()) this.#act(this.#cursor);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
