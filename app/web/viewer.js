import { html, icon, label, redraw } from "./dom.js";
import { sourceKey } from "./query.js";
import { RegionPicker } from "./region_picker.js";
import { citation, notice } from "./results.js";

/** @typedef {import("./query.js").View} View */
/** @typedef {import("./query.js").Source} Source */
/** @typedef {{figure?: import("./api.js").Figure, picture?: import("./api.js").Picture}} Opened */

const JOINING_WORDS = new Set(
  "a an and are as at be by for from in is it of on or that the this to was were which with".split(" "),
);

/** The words are one stop for Tab, and the arrow keys move among them. @param {KeyboardEvent} event */
function moveAmongWords(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const words = [.../** @type {Element} */ (event.currentTarget).querySelectorAll("button")];
  const index = words.findIndex((word) => word === event.target);
  if (step && index >= 0) words[index + step]?.focus();
}

/** A text whose words can be clicked to require them. @param {View} view @param {string} field @param {string} text */
function requirable({ query, go }, field, text) {
  let count = 0;
  const pieces = [...new Intl.Segmenter("en", { granularity: "word" }).segment(text)].map(
    ({ segment, isWordLike }) => {
      const word = segment.toLowerCase();
      if (!isWordLike || word.length < 2 || JOINING_WORDS.has(word)) return segment;
      // An abbreviation keeps its capitals: "US" is not "us".
      const required = /\p{Lu}/u.test(segment.slice(1)) ? segment : word;
      return html(
        "button",
        {
          class: "word",
          tabindex: count++ ? -1 : 0,
          "data-key": `${field} ${count}`,
          "aria-pressed": query.all("require").includes(required),
          onclick: () => go(query.toggled("require", required)),
        },
        segment,
      );
    },
  );
  return html("p", { class: `words ${field}`, onkeydown: moveAmongWords }, ...pieces);
}

/** @param {string} title @param {string[]} texts */
const folded = (title, texts) =>
  texts.length > 0 &&
  html("details", {}, html("summary", {}, title), ...texts.map((text) => html("p", {}, text)));

/** The figure that is open beside the results. */
export class Viewer {
  #key = sourceKey(undefined);
  /** @type {Opened} */
  #opened = {};
  /** @type {RegionPicker | undefined} */
  #picker;
  #words = html("div");
  #heading = html("h2", { tabindex: -1 });
  #body = html("div", { class: "viewer-body" });
  #view;
  #load;

  /** @param {() => View} view @param {(source: Source) => Promise<Opened>} load */
  constructor(view, load) {
    this.#view = view;
    this.#load = load;
    const close = () => view().go(view().query.opened({}));
    this.element = html(
      "section",
      {
        class: "viewer",
        hidden: true,
        "aria-label": "Open figure",
        onkeydown: ({ key }) => key === "Escape" && close(),
      },
      html(
        "header",
        {},
        this.#heading,
        html("button", { class: "plain", "aria-label": "Close the figure", onclick: close }, icon("close")),
      ),
      this.#body,
      html("footer", {}, html("button", { class: "primary", onclick: close }, "Show results")),
    );
  }

  async update() {
    const source = this.#view().query.open;
    const key = sourceKey(source);
    if (key === this.#key) return this.#refresh();
    this.#key = key;
    this.#opened = {};
    this.#picker = undefined;
    this.element.hidden = !source;
    if (!source) return;
    this.#heading.textContent = "figure" in source ? "Figure" : "Your image";
    this.#heading.focus({ preventScroll: true });
    redraw(this.#body, html("div", { class: "placeholder" }));
    try {
      const opened = await this.#load(source);
      if (key === this.#key) this.#draw(source, opened);
    } catch (error) {
      if (key === this.#key)
        redraw(this.#body, notice("It cannot be shown", /** @type {Error} */ (error).message));
    }
  }

  /** @param {Source} source @param {Opened} opened */
  #draw(source, opened) {
    const { figure, picture } = (this.#opened = opened);
    if (picture) {
      this.#picker = new RegionPicker(picture, this.#region(), (region) => {
        const { query, go } = this.#view();
        // The index holds no pointers of an uploaded image, so their boxes stand for them.
        const isBoxed = "upload" in source && region.pointer_index;
        go(
          query.withExample(
            source,
            isBoxed ? { box: picture.pointers[Number(region.pointer_index)].roi.join() } : region,
          ),
        );
      });
    }
    if (figure)
      this.#heading.textContent = [figure.label || "Figure", figure.modality && label(figure.modality)]
        .filter(Boolean)
        .join(" · ");
    redraw(
      this.#body,
      this.#picker?.element,
      figure &&
        html(
          "div",
          { class: "record" },
          this.#words,
          citation(figure),
          folded("Cited in the text", figure.mentions ?? []),
          folded("Abstract", figure.abstract ? [figure.abstract] : []),
          folded("MeSH headings", figure.mesh ? [figure.mesh.join("; ")] : []),
        ),
    );
    this.#refresh();
  }

  #region() {
    const { query } = this.#view();
    return sourceKey(query.example) === this.#key ? query.region : undefined;
  }

  #refresh() {
    this.#picker?.show(this.#region());
    const { caption, outcome, title } = this.#opened.figure ?? {};
    const texts = Object.entries({ caption, outcome, title }).map(
      ([field, text]) => text && requirable(this.#view(), field, text),
    );
    redraw(this.#words, texts.some(Boolean) && html("h3", {}, "Click a word to require it"), ...texts);
  }
}
