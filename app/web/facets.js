import { html, icon, label } from "./dom.js";
import { FILTERS } from "./query.js";
import { FILTER_TABLE } from "./tables.js";

/** @typedef {import("./query.js").View} View */

const SHOWN_AT_FIRST = 9;

/** @param {string} name @param {string} value */
function valueLabel(name, value) {
  const { answers, valuesAreNames } = FILTER_TABLE[name];
  if (answers && Object.hasOwn(answers, value)) return answers[value];
  return valuesAreNames ? label(value) : value;
}

/** @param {View} view @param {string} name @param {import("./api.js").Facets[string]} counts @param {Set<string>} unfolded */
function facet({ query, go }, name, counts, unfolded) {
  const chosen = query.all(name);
  if (counts.length < 2 && chosen.length === 0) return null;
  const ordered = name === "year" ? [...counts].sort((a, b) => b.value.localeCompare(a.value)) : counts;
  const rows = ordered.map(({ value, count }) =>
    html(
      "label",
      { class: "choice" },
      html("input", {
        type: "checkbox",
        checked: chosen.includes(value),
        "data-key": `${name} ${value}`,
        onchange: () => go(query.toggled(name, value)),
      }),
      html("span", { class: "choice-name" }, valueLabel(name, value)),
      html("span", { class: "count" }, count.toLocaleString("en")),
    ),
  );
  const rest = rows.length > SHOWN_AT_FIRST + 1 ? rows.splice(SHOWN_AT_FIRST) : [];
  /** @param {{target: HTMLDetailsElement}} event */
  const ontoggle = ({ target }) => void (target.open ? unfolded.add(name) : unfolded.delete(name));
  return html(
    "fieldset",
    {},
    html("legend", {}, FILTER_TABLE[name].label),
    ...rows,
    rest.length > 0 &&
      html(
        "details",
        { open: unfolded.has(name), ontoggle },
        html("summary", {}, `${rest.length} more`),
        ...rest,
      ),
  );
}

/** @param {View} view @param {import("./api.js").Facets} facets @param {Set<string>} unfolded The facets shown in full. */
export const facetList = (view, facets, unfolded) =>
  FILTERS.map((name) => facet(view, name, facets[name] ?? [], unfolded));

/** @param {import("./query.js").Region} region */
function regionName({ box, foreground, polygon, segments, pointer_index }) {
  if (box) return foreground ? "Foreground of a box" : "Boxed region";
  if (segments) return segments.includes(",") ? `${segments.split(",").length} segments` : "One segment";
  return polygon ? "Outlined region" : pointer_index ? "Pointed region" : "Whole image";
}

/**
 * Everything that narrows or steers the search, each with a way to drop it.
 * @param {View} view @param {string | undefined} uploadUrl
 */
export function chips({ query, api, go }, uploadUrl) {
  /** @param {string} text @param {import("./query.js").Query} without @param {import("./query.js").Source} [source] */
  const chip = (text, without, source) => {
    const url = source && ("figure" in source ? api.address("thumbnail", { id: source.figure }) : uploadUrl);
    return html(
      "li",
      { class: "chip" },
      source && url
        ? html(
            "button",
            { class: "chip-picture", onclick: () => go(query.opened(source)) },
            html("img", { src: url, alt: "" }),
            text,
          )
        : html("span", {}, text),
      html(
        "button",
        { class: "plain", "aria-label": `Remove ${text}`, onclick: () => go(without) },
        icon("close"),
      ),
    );
  };
  return [
    query.example && chip(regionName(query.region), query.withExample({}), query.example),
    ...query.all("like").map((figure) => chip("More like this", query.toggled("like", figure), { figure })),
    ...query
      .all("unlike")
      .map((figure) => chip("Less like this", query.toggled("unlike", figure), { figure })),
    ...query.all("require").map((word) => chip(`Must say “${word}”`, query.toggled("require", word))),
    ...FILTERS.flatMap((name) =>
      query.all(name).map((value) => chip(valueLabel(name, value), query.toggled(name, value))),
    ),
  ];
}
