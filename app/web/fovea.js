// <fovea-search>: the whole search page as one element. docs/http-api.md lists its attributes.
import { Api, UPLOAD_LIMIT } from "./api.js";
import { html, icon, keyed, redraw } from "./dom.js";
import { chips, facetList } from "./facets.js";
import { FILTERS, Query } from "./query.js";
import { hitList, notice, options, pager, placeholders, summary } from "./results.js";
import { Viewer } from "./viewer.js";

/** @param {string} name */
const beside = (name) => new URL(name, import.meta.url);

class FoveaSearch extends HTMLElement {
  static observedAttributes = ["query"];

  #root = this.attachShadow({ mode: "open" });
  #api = new Api(beside("."));
  #query = new Query();
  /** @type {Map<string, {file: Blob, picture: import("./api.js").Picture}>} */
  #uploads = new Map();
  /** @type {import("./api.js").Result | undefined} */
  #result;
  /** The request that #result answers, or that is under way. */
  #asked = "";
  #searching = new AbortController();
  #connection = new AbortController();
  /** @type {Set<string>} */
  #unfolded = new Set();

  #input = html("input", {
    type: "search",
    "aria-label": "Search figures",
    placeholder: "Finding, anatomy, modality…",
    autocomplete: "off",
    maxlength: 10000,
  });
  #alert = html("p", { class: "alert", role: "alert" });
  #summary = html("div", { class: "summary", role: "status" });
  #options = html("div", { class: "options" });
  #chips = html("ul", { class: "chips", "aria-label": "Examples and filters" });
  #facets = html("aside", { class: "facets", id: "facets", "aria-label": "Filters" });
  #results = html("div", { class: "results" });
  #viewer = new Viewer(
    () => this.#view,
    (source) => this.#open(source),
  );
  #app = html("div", { class: "app", hidden: true });

  /** @returns {import("./query.js").View} */
  get #view() {
    return { query: this.#query, api: this.#api, go: (query) => this.#go(query) };
  }

  get #isPage() {
    return this.hasAttribute("page");
  }

  get #usesAddress() {
    return this.#isPage || this.hasAttribute("address");
  }

  connectedCallback() {
    if (!this.#app.isConnected) this.#build();
    const service = this.getAttribute("service");
    if (service) this.#api = new Api(new URL(service.replace(/\/?$/, "/"), document.baseURI));
    const { signal } = (this.#connection = new AbortController());
    if (this.#usesAddress)
      window.addEventListener("popstate", () => this.#show(new Query(location.search)), { signal });
    // In a portal, only what is pasted into the element is meant for it.
    (this.#isPage ? document : this).addEventListener(
      "paste",
      (event) => this.#takeFile(event, /** @type {ClipboardEvent} */ (event).clipboardData),
      { signal },
    );
    const query = new Query(this.#usesAddress ? location.search : "");
    this.#show(
      query.with(
        query.get("q") || !this.hasAttribute("query") ? {} : { q: this.getAttribute("query") ?? "" },
      ),
    );
  }

  disconnectedCallback() {
    this.#connection.abort();
  }

  /** @param {string} _name @param {string | null} _before @param {string | null} text */
  attributeChangedCallback(_name, _before, text) {
    if (this.#app.isConnected) this.#go(this.#query.with({ q: text ?? "" }));
  }

  #build() {
    const chooser = html("input", {
      type: "file",
      accept: "image/jpeg,image/png,image/tiff,image/gif,image/webp",
      hidden: true,
      onchange: (event) => {
        this.#takeFile(event, chooser);
        chooser.value = "";
      },
    });
    const form = html(
      "form",
      {
        role: "search",
        onsubmit: (event) => {
          event.preventDefault();
          this.#go(this.#query.with({ q: this.#input.value.trim() }).opened({}));
        },
      },
      this.#input,
      html(
        "button",
        {
          type: "button",
          class: "plain",
          title: "Search with an image: choose, drop or paste one",
          "aria-label": "Search with an image",
          onclick: () => chooser.click(),
        },
        icon("image"),
      ),
      html("button", { class: "primary", "aria-label": "Search" }, icon("search")),
      chooser,
    );
    const filters = html(
      "button",
      {
        class: "filters",
        "aria-expanded": false,
        "aria-controls": "facets",
        onclick: () => filters.setAttribute("aria-expanded", String(this.#app.classList.toggle("filtering"))),
      },
      "Filters",
    );
    const brand =
      this.#isPage &&
      html(
        "a",
        { class: "brand", href: "./", "aria-label": "Fovea" },
        html("img", { src: beside("icon.svg").href, alt: "" }),
        html("h1", {}, "Fovea"),
      );
    const status = html("div", { class: "status" }, this.#summary, this.#options, filters);
    this.#app.append(
      html("header", { class: "top" }, brand, form),
      html(
        "div",
        { class: "columns" },
        html(
          "div",
          { class: "found" },
          html("div", { class: "steering" }, this.#alert, status, this.#chips),
          this.#facets,
          this.#results,
        ),
        this.#viewer.element,
      ),
    );
    this.#app.addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.#app.classList.add("dropping");
    });
    for (const name of ["dragleave", "drop"])
      this.#app.addEventListener(name, () => this.#app.classList.remove("dropping"));
    this.#app.addEventListener("drop", (event) => this.#takeFile(event, event.dataTransfer));
    const reveal = () => {
      this.#app.hidden = false;
      if (this.#isPage && !location.search) this.#input.focus();
    };
    this.#root.append(
      html("link", { rel: "stylesheet", href: beside("fovea.css").href, onload: reveal, onerror: reveal }),
      this.#app,
    );
  }

  /** @param {Event} event @param {{files: FileList | null} | null} holder */
  async #takeFile(event, holder) {
    const file = holder?.files?.[0];
    if (!file) return;
    event.preventDefault();
    this.#results.ariaBusy = "true";
    try {
      if (file.size > UPLOAD_LIMIT) throw new Error("It is over the limit of 20 MB.");
      const upload = Math.random().toString(36).slice(2, 8);
      this.#uploads.set(upload, { file, picture: await this.#api.upload(file) });
      this.#go(this.#query.withExample({ upload }).opened({ upload }));
    } catch (error) {
      this.#results.ariaBusy = "false";
      this.#alert.textContent = `“${file.name}” cannot be used. ${/** @type {Error} */ (error).message}`;
    }
  }

  /** @param {import("./query.js").Source} source */
  async #open(source) {
    return "figure" in source
      ? this.#api.figure(source.figure)
      : { picture: this.#uploads.get(source.upload)?.picture };
  }

  /** @param {Query} query */
  #go(query) {
    if (this.#usesAddress && String(query) !== String(this.#query))
      history.pushState(null, "", String(query) ? `?${query}` : location.pathname);
    this.#show(query);
  }

  /** @param {Query} query */
  #show(query) {
    const isLost = (/** @type {string} */ name) => query.get(name) && !this.#uploads.has(query.get(name));
    this.#alert.textContent = isLost("upload")
      ? "An uploaded image is not part of a link. Drop it here again to search with it."
      : "";
    if (isLost("upload")) query = query.withExample({});
    if (isLost("open_upload")) query = query.opened({});
    const before = this.#query;
    this.#query = query;
    if (query.get("q") !== before.get("q")) this.#input.value = query.get("q");
    if (this.#isPage) document.title = [query.get("q"), "Fovea"].filter(Boolean).join(" – ");
    this.#app.classList.toggle("viewing", Boolean(query.open));
    redraw(this.#chips, ...chips(this.#view, this.#uploads.get(query.get("upload"))?.picture.url));
    redraw(this.#options, ...options(this.#view));
    this.#viewer.update();
    const asked = `${query.request} ${query.get("upload")}`;
    if (asked !== this.#asked) this.#search(asked);
    else this.#drawResult();
    // The grid reflows when the viewer opens beside it.
    if (query.open && !before.open)
      keyed(this.#results, `open ${query.get("open")}`)?.scrollIntoView({ block: "nearest" });
    if (before.open && !query.open && this.#root.activeElement !== this.#input)
      keyed(this.#results, `open ${before.get("open")}`)?.focus();
  }

  /** @param {string} asked */
  async #search(asked) {
    this.#asked = asked;
    this.#searching.abort();
    const { signal } = (this.#searching = new AbortController());
    const query = this.#query;
    /** @param {URLSearchParams} request */
    const search = (request) =>
      this.#api.search(request, this.#uploads.get(query.get("upload"))?.file, signal);
    // A facet is counted without its own filter, so that more of its values can be ticked.
    /** @param {string} name */
    const recount = async (name) => {
      const { request } = query.with({ [name]: "" });
      request.set("limit", "0");
      return [name, (await search(request)).facets?.[name] ?? []];
    };
    this.#results.ariaBusy = "true";
    if (!this.#result) redraw(this.#results, placeholders());
    try {
      const [result, ...recounts] = await Promise.all([
        search(query.request),
        ...FILTERS.filter((name) => name !== "article" && query.get(name)).map(recount),
      ]);
      if (signal.aborted) return;
      this.#result = { ...result, facets: { ...result.facets, ...Object.fromEntries(recounts) } };
      this.#drawResult();
      if (this.#results.getBoundingClientRect().top < 0) this.scrollIntoView();
    } catch (error) {
      if (signal.aborted) return;
      this.#result = undefined;
      this.#asked = "";
      const retry = html("button", { class: "link", onclick: () => this.#show(this.#query) }, "Try again");
      redraw(this.#results, notice("The search failed", `${/** @type {Error} */ (error).message} `, retry));
      redraw(this.#summary, "The search failed");
      redraw(this.#facets);
    }
    this.#results.ariaBusy = "false";
  }

  #drawResult() {
    const [view, result] = [this.#view, this.#result];
    if (!result) return;
    const isBrowsing = !view.query.get("q") && !view.query.hasExamples && result.total > 0;
    redraw(
      this.#summary,
      ...summary(view, result),
      isBrowsing && "Type what you want to see, open a figure to choose a region, or drop an image here.",
    );
    redraw(this.#facets, ...facetList(view, result.facets ?? {}, this.#unfolded));
    redraw(this.#results, hitList(view, result), pager(view, result));
  }
}

if (!customElements.get("fovea-search")) customElements.define("fovea-search", FoveaSearch);
