import { html, icon, label, rectangle, svg } from "./dom.js";
import { PAGE_SIZE, Query } from "./query.js";
import { PARTS } from "./tables.js";

/** @typedef {import("./query.js").View} View */
/** @typedef {import("./api.js").Hit} Hit */
/** @typedef {import("./api.js").Result} Result */

/** @param {import("./api.js").Cited} figure */
function articleAddress({ url, doi, article, pmid }) {
  if (url && /^https?:\/\//i.test(url)) return url;
  if (article && /^PMC\d+$/.test(article)) return `https://pmc.ncbi.nlm.nih.gov/articles/${article}/`;
  if (doi) return `https://doi.org/${encodeURIComponent(doi).replaceAll("%2F", "/")}`;
  return pmid && `https://pubmed.ncbi.nlm.nih.gov/${encodeURIComponent(pmid)}/`;
}

/** "Ito et al., Radiology 2020 · CC BY", linked to the article. @param {import("./api.js").Cited} figure */
export function citation(figure) {
  const { authors = [], journal, date, article, license, retracted } = figure;
  const author = authors.length > 1 ? `${authors[0]} et al.` : authors[0];
  const source = [journal, date?.slice(0, 4)].filter(Boolean).join(" ");
  const text = (author || journal ? [author, source] : [article, source]).filter(Boolean).join(", ");
  const href = articleAddress(figure);
  return html(
    "p",
    { class: "citation" },
    href
      ? html(
          "a",
          { href, target: "_blank", rel: "noopener noreferrer", title: figure.title },
          text || "Article",
        )
      : html("span", {}, text),
    figure.page_url &&
      html(
        "a",
        { class: "page", href: figure.page_url, target: "_blank", rel: "noopener" },
        `Page ${figure.page}`,
      ),
    license && html("span", { class: "license" }, license),
    retracted && html("strong", { class: "license" }, "Retracted"),
  );
}

/** Keeps the text and the marks of a snippet, and nothing else. @param {string} snippet */
const highlighted = (snippet) =>
  [...new DOMParser().parseFromString(`<body>${snippet}`, "text/html").body.childNodes].map((node) =>
    node.nodeName === "MARK" ? html("mark", {}, node.textContent) : node.textContent,
  );

/** @param {Hit} hit */
const reasons = (hit) =>
  html(
    "div",
    { class: "reasons", role: "group", "aria-label": "Why it ranks here" },
    ...PARTS.filter(([part]) => part in hit.parts).map(([part, name, title]) =>
      html(
        "label",
        { class: `reason ${part}`, title },
        html("span", {}, name, html("b", {}, String(Math.round(100 * hit.parts[part])))),
        html("progress", { value: hit.parts[part] }),
      ),
    ),
  );

/** @param {View} view @param {Hit} hit */
function verdicts({ query, go }, hit) {
  /** @param {"like" | "unlike"} verdict @param {"more" | "less"} name */
  const button = (verdict, name) =>
    html(
      "button",
      {
        title: `${label(name)} like this`,
        "aria-label": `${label(name)} like this`,
        "aria-pressed": query.all(verdict).includes(hit.id),
        "data-key": `${verdict} ${hit.id}`,
        onclick: () => go(query.judged(verdict, hit.id)),
      },
      icon(name),
    );
  return html("div", { class: "verdicts" }, button("like", "more"), button("unlike", "less"));
}

/** @param {View} view @param {Hit} hit */
function card(view, hit) {
  const { query, api, go } = view;
  const others = hit.same_article?.length ?? 0;
  return html(
    "li",
    { class: "hit", "data-id": hit.id, "aria-current": query.get("open") === hit.id },
    html(
      "button",
      {
        class: "thumbnail",
        "data-key": `open ${hit.id}`,
        "aria-label": `Open ${(hit.caption ?? hit.title ?? hit.id).slice(0, 80)}`,
        onclick: () => go(query.opened({ figure: hit.id })),
      },
      hit.width
        ? html("img", { src: api.address("thumbnail", { id: hit.id }), alt: "", loading: "lazy" })
        : html("span", { class: "imageless" }, "No image"),
      Boolean(hit.width) &&
        svg(
          "svg",
          { class: "outlines", viewBox: `0 0 ${hit.width} ${hit.height}` },
          hit.panel && rectangle(hit.panel, "panel"),
          hit.source
            ? rectangle(hit.source.box, "matched")
            : hit.region &&
                rectangle(hit.region, query.hasExamples ? `matched ${hit.region_kind}-region` : "pointed"),
        ),
      html(
        "span",
        { class: "badges" },
        hit.source && html("span", { class: "source" }, hit.source.mirrored ? "Source, mirrored" : "Source"),
        hit.region_kind === "guessed" &&
          !hit.source &&
          html("span", { title: "The authors do not point at the outlined region" }, "Guessed region"),
        hit.by_meaning && html("span", { title: "It has none of your words" }, "Found by meaning"),
        hit.modality && html("span", {}, label(hit.modality)),
        hit.has_pointer && html("span", { title: "The authors point at something" }, icon("pointer")),
      ),
    ),
    Boolean(hit.width) && verdicts(view, hit),
    html(
      "div",
      { class: "about" },
      html(
        "p",
        { class: "snippet" },
        hit.snippet && hit.snippet_field !== "caption" && html("i", {}, `${label(hit.snippet_field)}: `),
        ...highlighted(hit.snippet),
        !hit.snippet && (hit.title ?? hit.id),
      ),
      hit.lacks && html("p", { class: "lacks" }, `Lacks: ${hit.lacks.join("; ")}`),
      others > 0 &&
        html(
          "button",
          { class: "link", onclick: () => go(query.with({ group: "", article: hit.article ?? "" })) },
          `${others} more in this article`,
        ),
      query.hasExamples && reasons(hit),
      citation(hit),
    ),
  );
}

/** @param {string} title @param {import("./dom.js").Child[]} advice */
export const notice = (title, ...advice) =>
  html("div", { class: "notice" }, html("h2", {}, title), html("p", {}, ...advice));

/** The cards, and a line where the full matches end. @param {View} view @param {Result} result */
function cards(view, { hits, full_matches = 0 }) {
  const items = hits.map((hit) => card(view, hit));
  const end = full_matches - (view.query.page - 1) * PAGE_SIZE;
  if (!view.query.hasExamples && full_matches > 0 && (hits[end]?.lacks || hits[end]?.by_meaning))
    items.splice(end, 0, html("li", { class: "partial" }, "The rest have only part of what you asked for"));
  return items;
}

/** @param {View} view @param {Result} result */
export function hitList(view, result) {
  const { query, go } = view;
  if (result.hits.length > 0) return html("ol", { class: "hits" }, ...cards(view, result));
  /** @param {string} text @param {Query} next */
  const action = (text, next) => html("button", { class: "link", onclick: () => go(next) }, text);
  if (query.page > 1)
    return notice("There are no more figures", action("Go to the first page", query.with({ page: "" })));
  const plain = new Query().with({ q: query.get("q") });
  if (String(plain.request) !== String(query.request))
    return notice("No figures match", action("Drop the filters and examples", plain));
  return query.get("q")
    ? notice("No figures match", "Try fewer words, or a broader term.")
    : notice("The index is empty", "Add figures with “fovea index”; they appear here at once.");
}

export const placeholders = () =>
  html(
    "ol",
    { class: "hits", "aria-hidden": true },
    ...Array.from({ length: 8 }, () => html("li", { class: "placeholder" })),
  );

/** @param {View} view @param {Result} result */
export function pager({ query, go }, { total }) {
  const pages = Math.ceil(total / PAGE_SIZE);
  /** @param {string} text @param {number} page */
  const step = (text, page) =>
    html(
      "button",
      {
        disabled: page < 1 || page > pages,
        "data-key": text,
        onclick: () => go(query.with({ page: page > 1 ? String(page) : "" })),
      },
      text,
    );
  return (
    pages > 1 &&
    html(
      "nav",
      { class: "pager", "aria-label": "Pages" },
      step("Previous", query.page - 1),
      `Page ${query.page} of ${pages}`,
      step("Next", query.page + 1),
    )
  );
}

/** @param {import("./api.js").Reading} reading */
function reading({ text, role, meanings, denied, excluded }) {
  const name = role === "concept" || role === "modality" ? (meanings[0] ?? text) : text;
  return html(
    "span",
    { class: `reading ${role}`, title: `“${text}” is read as: ${[role, ...meanings].join(", ")}` },
    `${excluded ? "not " : denied ? "no " : ""}${name}`,
  );
}

/** The count, and how the words were understood. @param {View} view @param {Result} result */
export function summary({ query, go }, result) {
  const { total, total_is_exact, understood, suggestion, full_matches, unmatched, corrected } = result;
  const remarks = [
    corrected && `Nothing matched as typed, so this is for “${corrected}”`,
    unmatched && `No figure has “${unmatched.join("”, “")}”`,
    full_matches !== undefined &&
      full_matches < total &&
      `${full_matches.toLocaleString("en")} match in full`,
    ...(result.notes ?? []).map((note) => note[0].toUpperCase() + note.slice(1)),
  ].filter(Boolean);
  const noun = `${query.get("group") ? "article" : "figure"}${total === 1 ? "" : "s"}`;
  const readings = understood.filter(({ role }) => role !== "ignored" && role !== "filter");
  return [
    html(
      "strong",
      { class: "total" },
      `${total_is_exact ? "" : "About "}${total.toLocaleString("en")} ${noun}`,
    ),
    readings.length > 0 && html("span", {}, "for"),
    ...readings.map(reading),
    remarks.length > 0 && html("span", { class: "remarks" }, `${remarks.join(". ")}.`),
    suggestion &&
      !corrected &&
      html(
        "button",
        { class: "link", onclick: () => go(query.with({ q: suggestion })) },
        `Did you mean “${suggestion}”?`,
      ),
    result.described_as &&
      html(
        "span",
        {
          class: "described",
          title: "From the captions of the leading hits. It is no diagnosis of your picture",
        },
        "Similar figures are described as:",
        ...result.described_as.map((name) =>
          html(
            "button",
            {
              class: "link",
              title: "Add to the search",
              onclick: () => go(query.with({ q: `${query.get("q")} ${name}`.trim() })),
            },
            name,
          ),
        ),
      ),
  ];
}

/** @param {View} view */
export function options({ query, go }) {
  const rankings = { "": "Text and image", paper: "Pointers first", text: "Text only" };
  return [
    query.hasExamples &&
      html(
        "select",
        {
          "aria-label": "Ranking",
          "data-key": "ranking",
          onchange: ({ target }) => go(query.with({ ranking: target.value })),
        },
        ...Object.entries(rankings).map(([value, name]) =>
          html(
            "option",
            {
              value,
              selected: query.get("ranking") === value,
              disabled: value === "text" && !query.get("q"),
            },
            name,
          ),
        ),
      ),
    html(
      "label",
      { class: "choice" },
      html("input", {
        type: "checkbox",
        checked: Boolean(query.get("group")),
        "data-key": "group",
        onchange: () => go(query.toggled("group", "true")),
      }),
      "One per article",
    ),
  ];
}
