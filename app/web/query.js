import { FILTER_TABLE } from "./tables.js";

export const PAGE_SIZE = 24;
export const FILTERS = Object.keys(FILTER_TABLE);
const REGION = ["box", "foreground", "polygon", "segments", "pointer_index"];
const SEARCH = [
  "q",
  "require",
  "figure",
  ...REGION,
  "like",
  "unlike",
  "ranking",
  "group",
  "sort",
  ...FILTERS,
];

/** The parameters that choose a region; none of them means the whole picture. @typedef {Record<string, string>} Region */
/** An indexed figure, or the key of an image that this tab holds. @typedef {{figure: string} | {upload: string}} Source */

/** All that the page shows, as the parameters of its address. Each change makes a new Query. */
export class Query {
  #parameters;

  /** @param {string | URLSearchParams} [parameters] */
  constructor(parameters) {
    this.#parameters = new URLSearchParams(parameters);
  }

  toString() {
    return String(this.#parameters).replaceAll("%2C", ",");
  }

  /** @param {string} name */
  get(name) {
    return this.#parameters.get(name) ?? "";
  }

  /** @param {string} name */
  all(name) {
    return this.#parameters.getAll(name);
  }

  /** An empty value removes its parameter. A new search starts at its first page. @param {Record<string, string | string[]>} changes */
  with(changes) {
    const changed = new Query(this.#parameters);
    if (Object.keys(changes).some((name) => SEARCH.includes(name))) changed.#parameters.delete("page");
    for (const [name, values] of Object.entries(changes)) {
      changed.#parameters.delete(name);
      for (const value of [values].flat()) if (value) changed.#parameters.append(name, value);
    }
    return changed;
  }

  /** @param {string} name @param {string} value */
  toggled(name, value) {
    const values = this.all(name);
    return this.with({
      [name]: values.includes(value) ? values.filter((other) => other !== value) : [...values, value],
    });
  }

  /** @param {"like" | "unlike"} verdict @param {string} id */
  judged(verdict, id) {
    const opposite = verdict === "like" ? "unlike" : "like";
    return this.toggled(verdict, id).with({ [opposite]: this.all(opposite).filter((other) => other !== id) });
  }

  /** @param {Source | {}} source @param {Region} [region] */
  withExample(source, region = {}) {
    return this.with({
      ...Object.fromEntries(["figure", "upload", ...REGION].map((name) => [name, ""])),
      ...source,
      ...region,
    });
  }

  /** @param {Source | {}} source */
  opened(source) {
    return this.with({
      open: "figure" in source ? source.figure : "",
      open_upload: "upload" in source ? source.upload : "",
    });
  }

  /** @returns {Source | undefined} */
  get example() {
    return sourceOf(this.get("figure"), this.get("upload"));
  }

  /** What the viewer shows. @returns {Source | undefined} */
  get open() {
    return sourceOf(this.get("open"), this.get("open_upload"));
  }

  /** @returns {Region} */
  get region() {
    return Object.fromEntries(REGION.filter((name) => this.get(name)).map((name) => [name, this.get(name)]));
  }

  get page() {
    return Math.max(1, Number.parseInt(this.get("page"), 10) || 1);
  }

  get hasExamples() {
    return Boolean(this.example) || this.all("like").length > 0;
  }

  /** The parameters of api/v1/search. */
  get request() {
    const request = new URLSearchParams([...this.#parameters].filter(([name]) => SEARCH.includes(name)));
    if (!this.hasExamples) request.delete("ranking");
    request.set("offset", String((this.page - 1) * PAGE_SIZE));
    request.set("limit", String(PAGE_SIZE));
    request.set("facets", "true");
    return request;
  }
}

/** @param {string} figure @param {string} upload */
const sourceOf = (figure, upload) => (figure ? { figure } : upload ? { upload } : undefined);

/** @param {Source | undefined} source */
export const sourceKey = (source) => JSON.stringify(source ?? null);

/**
 * What each part of the page is drawn from.
 * @typedef {{query: Query, api: import("./api.js").Api, go: (query: Query) => void}} View
 */
