#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "fovea/plain_text.h"
#include "readers/article.h"
#include "readers/file_tree.h"
#include "readers/jats_abbreviations.h"
#include "readers/passage.h"

namespace fovea::readers {
namespace {

using Graphics = std::vector<std::vector<std::string>>;

bool is_named(pugi::xml_node node, std::string_view name) {
    return node.name() == name;
}

bool is_figure_or_group(pugi::xml_node node) {
    return is_named(node, "fig") || is_named(node, "fig-group");
}

bool is_thumbnail(pugi::xml_node graphic) {
    const std::string use = lower_case(std::string(graphic.attribute("content-type").value()) +
                                       graphic.attribute("specific-use").value());
    return use.find("thumb") != std::string::npos || use.find("scielo-267") != std::string::npos;
}

/// Graphics side by side are parts of the figure, unless they are marked as being for different uses or
/// differ only in their extension.
void collect_graphics(pugi::xml_node parent, Graphics& graphics, std::string_view element = "graphic") {
    const bool are_alternatives = is_named(parent, "alternatives");
    const auto picture = [](const fs::path& name) { return name.parent_path() / image_stem(name); };
    pugi::xml_node previous;
    for (const pugi::xml_node child : parent) {
        if (is_named(child, "alternatives") || is_named(child, "block-alternatives") || is_named(child, "p"))
            collect_graphics(child, graphics, element);
        if (!is_named(child, element) || is_thumbnail(child)) continue;
        const auto differs = [&](const char* name) {
            return std::string_view(child.attribute(name).value()) != previous.attribute(name).value();
        };
        const std::string name = child.attribute("href").value();
        const bool is_other_form =
            (previous && (are_alternatives || differs("content-type") || differs("specific-use"))) ||
            (!graphics.empty() && picture(graphics.back().back()) == picture(name));
        if (!is_other_form) graphics.emplace_back();
        graphics.back().push_back(name);
        previous = child;
    }
}

/// An inline graphic is a symbol within the text, unless the figure has no other.
Graphics graphics_of(pugi::xml_node figure) {
    if (is_named(figure, "graphic")) return {{figure.attribute("href").value()}};
    Graphics graphics;
    collect_graphics(figure, graphics);
    if (graphics.empty()) collect_graphics(figure, graphics, "inline-graphic");
    return graphics;
}

void add_text(std::string& caption, const std::string& text) {
    if (!text.empty()) append_sentence(caption, text);
}

std::string caption_of(pugi::xml_node figure) {
    std::string caption;
    for (const pugi::xml_node part : figure) {
        const std::string_view name = part.name();
        if (name == "caption" || name == "p" || name == "legend" || name == "def-list" || name == "list")
            add_text(caption, text_of(part));
        if (name == "graphic") add_text(caption, text_of(part.child("caption")));
    }
    for (const char* description : {"long-desc", "alt-text", "attrib"}) {
        if (caption.empty()) caption = text_of(figure.child(description));
    }
    return caption;
}

/// Whether an element and the <fig>s in it are one figure. In a group, they must each be in another language.
bool is_one_figure(pugi::xml_node outer) {
    const bool is_group = is_named(outer, "fig-group");
    std::set<std::string_view> languages;
    Graphics graphics;
    if (!is_group) collect_graphics(outer, graphics);
    for (const pugi::xml_node inner : outer.children("fig")) {
        const bool is_new_language = languages.insert(inner.attribute("lang").value()).second;
        if ((is_group && !is_new_language) || inner.child("fig")) return false;
        collect_graphics(inner, graphics);
    }
    return languages.empty() || (graphics.size() <= 1 && (!is_group || languages.size() > 1));
}

/// A <graphic> with a caption of its own, outside any figure, table or formula.
bool is_captioned_graphic(pugi::xml_node node) {
    if (!is_named(node, "graphic") || text_of(node.child("caption")).empty()) return false;
    for (pugi::xml_node outer = node.parent(); outer; outer = outer.parent()) {
        const std::string_view name = outer.name();
        if ((is_float(name) && name != "boxed-text") || name.ends_with("formula")) return false;
    }
    return true;
}

class FigureCollector {
  public:
    explicit FigureCollector(Article& article) : article_(article) {}

    /// `license` is what the elements around `parent`, and `parent` itself, allow.
    void collect(pugi::xml_node parent, const License& license, bool is_one = false) {
        for (const pugi::xml_node child : parent) {
            if (child.type() != pugi::node_element) continue;
            const std::string_view name = child.name();
            if (name == "media" || name.ends_with("supplementary-material") || name == "inline-media")
                article_.attachments.emplace_back(child.attribute("href").value());
            if (name.ends_with("graphic") && lower_case(child.attribute("href").value()).ends_with(".pdf"))
                article_.attachments.emplace_back(child.attribute("href").value());
            if (!child.first_child() && !is_figure_or_group(child)) continue;
            const License inner = name == "front" || name == "article-meta"
                                      ? license
                                      : stricter(jats_rights_on(child, article_.owners), license);
            const bool is_merged = is_one && name == "fig";
            const bool is_whole = !is_merged && is_figure_or_group(child) && is_one_figure(child);
            if (is_whole || (name == "fig" && !is_merged && !graphics_of(child).empty()) ||
                is_captioned_graphic(child))
                add(child, inner, is_whole);
            collect(child, inner, is_whole);
        }
    }

    std::vector<pugi::xml_node> elements;

  private:
    /// The terms on its graphics and in its caption, but not those of other figures or of its supplements.
    License rights_within(pugi::xml_node parent, bool is_whole) const {
        License license;
        for (const pugi::xml_node child : parent) {
            if (child.type() != pugi::node_element || is_named(child, "permissions") ||
                (is_float(child.name()) && !(is_whole && is_named(child, "fig"))))
                continue;
            license = stricter(stricter(license, jats_rights_on(child, article_.owners)),
                               rights_within(child, false));
        }
        return license;
    }

    void add(pugi::xml_node element, const License& around, bool is_whole) {
        Article::Illustration figure{.id = element.attribute("id").value(),
                                     .label = text_of(element.child("label")),
                                     .caption = caption_of(element),
                                     .license = stricter(rights_within(element, is_whole), around),
                                     .graphics = graphics_of(element)};
        for (pugi::xml_node group = element.parent(); is_figure_or_group(group); group = group.parent()) {
            std::string caption = caption_of(group);
            add_text(caption, figure.caption);
            figure.caption = caption;
            if (figure.label.empty()) figure.label = text_of(group.child("label"));
            if (!figure.graphics.empty()) continue;
            figure.graphics = graphics_of(group);
            figure.license = stricter(rights_within(group, false), figure.license);
        }
        for (const pugi::xml_node version : element.children("fig")) {
            if (!is_whole) break;
            if (figure.id.empty()) figure.id = version.attribute("id").value();
            if (figure.label.empty()) figure.label = text_of(version.child("label"));
            if (figure.graphics.empty()) figure.graphics = graphics_of(version);
            add_text(figure.caption, caption_of(version));
        }
        while (figure.label.ends_with('.') || figure.label.ends_with(':')) figure.label.pop_back();
        const bool is_graphic = is_named(element, "graphic");
        const size_t place = ++(is_graphic ? graphics_ : figures_);
        if (figure.id.empty()) figure.id = fmt::format("{}{}", is_graphic ? "graphic" : "figure", place);
        elements.push_back(element);
        article_.figures.push_back(std::move(figure));
    }

    Article& article_;
    size_t figures_ = 0, graphics_ = 0;
};

}  // namespace

Article jats_article(pugi::xml_node element) {
    Article article{.shared = jats_metadata(element), .has_body = false};
    read_jats_rights(element.child("front").child("article-meta"), article);
    read_jats_status(element, article);
    for (const pugi::xml_node link : element.child("front").child("article-meta").children("self-uri"))
        article.own_pdfs.emplace_back(link.attribute("href").value());
    // PMC's scanned articles have a body that holds only the scans.
    for (const pugi::xml_node part : element.child("body"))
        article.has_body |= !is_named(part, "supplementary-material");
    FigureCollector collector(article);
    collector.collect(element, {});
    if (collector.elements.empty()) return article;
    find_jats_mentions(element, collector.elements, article);
    article.shared.abbreviations = jats_abbreviations(element);
    return article;
}

}  // namespace fovea::readers
