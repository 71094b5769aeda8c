/**
 * The replies of openapi.json, as far as the page reads them.
 *
 * @typedef {object} Cited
 * @property {string} id
 * @property {string} [label]
 * @property {string} [caption]
 * @property {string} [title]
 * @property {string[]} [authors]
 * @property {string} [journal]
 * @property {string} [date]
 * @property {string} [article]
 * @property {string} [pmid]
 * @property {string} [doi]
 * @property {string} [url]
 * @property {number} [page]
 * @property {string} [page_url]
 * @property {string} [license]
 * @property {boolean} [retracted]
 * @property {string} [modality]
 * @property {number} [width]
 * @property {number} [height]
 *
 * @typedef {Cited & {score: number, parts: Record<string, number>, snippet: string, snippet_field: string,
 *   has_pointer: boolean, region?: number[], region_kind?: string,
 *   source?: {box: number[], mirrored: boolean}, panel?: number[], same_article?: string[], lacks?: string[],
 *   by_meaning?: boolean}} Hit
 * @typedef {{kind: string, tip: number[], tail: number[] | null, roi: number[], phrase?: string}} Pointer
 * @typedef {Cited & {pointers: Pointer[], mentions?: string[], abstract?: string, outcome?: string, mesh?: string[]}} Figure
 * @typedef {{text: string, role: string, meanings: string[], denied: boolean, excluded: boolean}} Reading
 * @typedef {Record<string, {value: string, count: number}[]>} Facets
 * @typedef {{total: number, total_is_exact: boolean, hits: Hit[], understood: Reading[], suggestion?: string,
 *   described_as?: string[],
 *   facets?: Facets, full_matches?: number, unmatched?: string[], corrected?: string, notes?: string[]}} Result
 *
 * What a region can be chosen on. Coordinates are pixels of the original image.
 * @typedef {{id: number, outline: string}} Segment
 * @typedef {{url: string, width: number, height: number, pointers: Pointer[], levels: Promise<Segment[][]>}} Picture
 */

export const UPLOAD_LIMIT = 20e6;

/** @param {string | null} text */
export const numbers = (text) => (text ? text.split(",").map(Number) : []);

/** @param {Document} layer @returns {Segment[][]} */
const levelsOf = (layer) =>
  [...layer.querySelectorAll(".level")].map((level) =>
    [...level.querySelectorAll(".segment")].map((path) => ({
      id: Number(path.getAttribute("data-id")),
      outline: path.getAttribute("d") ?? "",
    })),
  );

export class Api {
  /** @param {URL} root */
  constructor(root) {
    this.root = root;
  }

  /** @param {string} operation @param {URLSearchParams | Record<string, string>} parameters */
  address(operation, parameters) {
    return new URL(`api/v1/${operation}?${new URLSearchParams(parameters)}`, this.root).href;
  }

  /** @param {string} address @param {RequestInit} [options] */
  async #fetch(address, options) {
    const response = await fetch(address, options).catch(() => {
      throw new Error("The search service does not answer.");
    });
    if (response.ok) return response;
    const { error = `the service answered with status ${response.status}` } = await response
      .json()
      .catch(() => ({}));
    throw new Error(`${error.charAt(0).toUpperCase()}${error.slice(1)}.`);
  }

  /** @param {URLSearchParams} parameters @param {Blob | undefined} image @param {AbortSignal} signal @returns {Promise<Result>} */
  async search(parameters, image, signal) {
    /** @type {Result} */
    const result = await (await this.#send(parameters, image, signal)).json();
    for (const hit of result.hits) this.#resolve(hit);
    return result;
  }

  /** The page may be embedded in another site. @param {Cited} figure */
  #resolve(figure) {
    figure.page_url &&= new URL(figure.page_url, this.root).href;
  }

  /** @param {URLSearchParams} parameters @param {Blob | undefined} image @param {AbortSignal} signal */
  #send(parameters, image, signal) {
    if (!image && String(parameters).length < 4000)
      return this.#fetch(this.address("search", parameters), { signal });
    const body = new FormData();
    for (const [name, value] of parameters) body.append(name, value);
    if (image) body.append("image", image, "image");
    return this.#fetch(this.address("search", {}), { method: "POST", body, signal });
  }

  /** @param {Record<string, string>} parameters @param {RequestInit} [options] */
  async #layer(parameters, options) {
    const response = await this.#fetch(this.address("layer", { ...parameters, embed: "false" }), options);
    return new DOMParser().parseFromString(await response.text(), "image/svg+xml");
  }

  /** @param {string} id @returns {Promise<{figure: Figure, picture?: Picture}>} */
  async figure(id) {
    /** @type {Figure} */
    const figure = await (await this.#fetch(this.address("figure", { id }))).json();
    this.#resolve(figure);
    const { width, height, pointers } = figure;
    if (!width || !height) return { figure };
    // Boxes and polygons still work on a figure whose image file has gone.
    const levels = this.#layer({ id }).then(levelsOf, () => []);
    return { figure, picture: { url: this.address("image", { id }), width, height, pointers, levels } };
  }

  /** The service redraws the file, since browsers show no TIFF. @param {Blob} file @returns {Promise<Picture>} */
  async upload(file) {
    const options = { method: "POST", body: new Blob([file]) };
    const [image, layer] = await Promise.all([
      this.#fetch(this.address("image", {}), options),
      this.#layer({}, options),
    ]);
    const [, , width, height] = (layer.documentElement.getAttribute("viewBox") ?? "").split(" ").map(Number);
    const pointers = [...layer.querySelectorAll(".pointer")].map((pointer) => ({
      kind: pointer.getAttribute("data-kind") ?? "",
      tip: numbers(pointer.getAttribute("data-tip")),
      tail: pointer.hasAttribute("data-tail") ? numbers(pointer.getAttribute("data-tail")) : null,
      roi: numbers(pointer.getAttribute("data-box")),
    }));
    return {
      url: URL.createObjectURL(await image.blob()),
      width,
      height,
      pointers,
      levels: Promise.resolve(levelsOf(layer)),
    };
  }
}
