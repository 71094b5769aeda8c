#include <set>

#include "fovea/plain_text.h"
#include "readers/article.h"
#include "readers/passage.h"

namespace fovea::readers {
namespace {

bool is_named(pugi::xml_node node, std::string_view name) {
    return node.name() == name;
}

bool is_thumbnail(pugi::xml_node graphic) {
    const std::string use = lower_case(std::string(graphic.attribute("content-type").value()) +
                                       graphic.attribute("specific-use").value());
    return use.find("thumb") != std::string::npos || use.find("scielo-267") != std::string::npos;
}

/// Graphics side by side are parts of the figure, unless they are marked as being for different uses.
void collect_graphics(pugi::xml_node parent, std::vector<std::vector<std::string>>& graphics) {
    const bool are_alternatives = is_named(parent, "alternatives");
    pugi::xml_node previous;
    for (const pugi::xml_node child : parent) {
        if (is_named(child, "alternatives") || is_named(child, "p")) collect_graphics(child, graphics);
        if (!is_named(child, "graphic") || is_thumbnail(child)) continue;
        const auto differs = [&](const char* name) {
            return std::string_view(child.attribute(name).value()) != previous.attribute(name).value();
        };
        if (!previous || !(are_alternatives || differs("content-type") || differs("specific-use")))
            graphics.emplace_back();
        graphics.back().emplace_back(child.attribute("href").value());
        previous = child;
    }
}

std::string caption_of(pugi::xml_node figure) {
    std::string caption;
    for (const pugi::xml_node part : figure) {
        std::string text;
        if (is_named(part, "caption") || is_named(part, "p")) text = text_of(part);
        if (is_named(part, "graphic")) text = text_of(part.child("caption"));
        if (!text.empty()) append_sentence(caption, text);
    }
    for (const char* description : {"long-desc", "alt-text"}) {
        if (caption.empty()) caption = text_of(figure.child(description));
    }
    return caption;
}

/// A group that is one figure: it has no <fig>, or one for each language of its caption.
bool is_one_figure(pugi::xml_node group) {
    std::set<std::string_view> languages;
    std::vector<std::vector<std::string>> graphics;
    for (const pugi::xml_node version : group.children("fig")) {
        if (!languages.insert(version.attribute("lang").value()).second) return false;
        collect_graphics(version, graphics);
    }
    return languages.size() != 1 && graphics.size() <= 1;
}

Article::Illustration illustration_of(pugi::xml_node figure) {
    Article::Illustration found{.id = figure.attribute("id").value(),
                                .label = text_of(figure.child("label"))};
    collect_graphics(figure, found.graphics);
    found.license = jats_license(figure.child("permissions"));
    if (const pugi::xml_node group = figure.parent(); is_named(group, "fig-group")) {
        found.caption = caption_of(group);
        if (found.label.empty()) found.label = text_of(group.child("label"));
        if (found.graphics.empty()) collect_graphics(group, found.graphics);
    }
    if (const std::string own = caption_of(figure); !own.empty()) append_sentence(found.caption, own);
    for (const pugi::xml_node version : figure.children("fig")) {
        if (found.id.empty()) found.id = version.attribute("id").value();
        if (found.label.empty()) found.label = text_of(version.child("label"));
        if (found.graphics.empty()) collect_graphics(version, found.graphics);
        if (const std::string caption = caption_of(version); !caption.empty())
            append_sentence(found.caption, caption);
    }
    while (found.label.ends_with('.') || found.label.ends_with(':')) found.label.pop_back();
    return found;
}

void collect_figures(pugi::xml_node parent, std::vector<pugi::xml_node>& figures, Article& article) {
    for (const pugi::xml_node child : parent) {
        if (child.type() != pugi::node_element) continue;
        const std::string_view name = child.name();
        const bool is_version = !figures.empty() && figures.back() == parent;
        if ((name == "fig" && !is_version) || (name == "fig-group" && is_one_figure(child)))
            figures.push_back(child);
        if (name == "media" || name.ends_with("supplementary-material"))
            article.attachments.emplace_back(child.attribute("href").value());
        collect_figures(child, figures, article);
    }
}

}  // namespace

Article jats_article(pugi::xml_node element) {
    Article article{.shared = jats_metadata(element)};
    std::vector<pugi::xml_node> figures;
    collect_figures(element, figures, article);
    for (const pugi::xml_node figure : figures) article.figures.push_back(illustration_of(figure));
    if (!figures.empty()) find_jats_mentions(element, figures, article);
    return article;
}

}  // namespace fovea::readers
