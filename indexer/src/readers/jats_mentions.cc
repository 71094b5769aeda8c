#include <algorithm>
#include <map>

#include "fovea/plain_text.h"
#include "readers/article.h"
#include "readers/citations.h"
#include "readers/passage.h"

namespace fovea::readers {
namespace {

/// The <article>, <sub-article> or <response> that a node is part of. Each numbers its own figures.
pugi::xml_node owner_of(pugi::xml_node node) {
    const auto is_owner = [](std::string_view name) {
        return name.ends_with("article") || name == "response";
    };
    while (node && !is_owner(node.name())) node = node.parent();
    return node;
}

class MentionFinder {
  public:
    MentionFinder(const std::vector<pugi::xml_node>& elements, Article& article)
        : elements_(elements), figures_(article.figures), indirect_(elements.size()) {
        const bool is_unlabelled =
            std::ranges::all_of(figures_, [](const auto& figure) { return figure.label.empty(); });
        for (size_t i = 0; i < elements.size(); ++i) {
            by_id_.emplace(elements[i].attribute("id").value(), i);
            for (const pugi::xml_node part : elements[i]) {
                if (const pugi::xml_attribute id = part.attribute("id")) by_id_.emplace(id.value(), i);
            }
            if (const pugi::xml_node group = elements[i].parent();
                std::string_view(group.name()).starts_with("fig"))
                by_id_.emplace(group.attribute("id").value(), i);
            const int number = is_unlabelled ? static_cast<int>(i) + 1 : figure_number(figures_[i].label);
            by_number_.emplace(std::pair(owner_of(elements[i]), number), i);
        }
    }

    void find(pugi::xml_node root) {
        visit(root, {}, false);
        for (size_t i = 0; i < figures_.size(); ++i) {
            if (figures_[i].mentions.empty()) figures_[i].mentions = std::move(indirect_[i]);
        }
    }

  private:
    /// `figure` is the <fig> around the node. `is_read` says that a passage above has taken in its text.
    void visit(pugi::xml_node parent, pugi::xml_node figure, bool is_read) {
        for (const pugi::xml_node child : parent) {
            if (child.type() != pugi::node_element) continue;
            const std::string_view name = child.name();
            const bool was_read = is_read && !is_float(name);
            const bool is_passage = !was_read && (name == "p" || name == "title" || name == "td" ||
                                                  name == "th" || child.child("xref"));
            const pugi::xml_node around = name == "fig" || (name == "graphic" && !figure) ? child : figure;
            if (is_passage) read(child, around);
            visit(child, around, was_read || is_passage);
        }
    }

    void read(pugi::xml_node node, pugi::xml_node figure) {
        const Passage passage = passage_of(node);
        std::vector<std::pair<size_t, size_t>> cited;  // Offset and figure.
        std::map<size_t, size_t> settled;  // The ends and beginnings of links whose target is known.
        for (const Passage::Link& link : passage.links) {
            const size_t before = cited.size();
            for (const std::string_view id : split_list(link.xref.attribute("rid").value(), " ,")) {
                for (auto [found, end] = by_id_.equal_range(id); found != end; ++found)
                    cited.emplace_back(link.begin, found->second);
            }
            if (cited.size() > before || std::string_view(link.xref.attribute("ref-type").value()) != "fig")
                settled.emplace(link.end, link.begin);
        }
        const pugi::xml_node owner = owner_of(node);
        for (const Citation& citation : find_citations(passage.text)) {
            const auto link = settled.upper_bound(citation.offset);
            if (citation.is_first && link != settled.end() && link->second <= citation.offset) continue;
            for (auto [found, end] = by_number_.equal_range({owner, citation.figure}); found != end; ++found)
                cited.emplace_back(citation.offset, found->second);
        }
        if (cited.empty()) return;
        std::ranges::sort(cited);
        const Sentences sentences(passage.text);
        for (const auto& [offset, index] : cited) {
            if (elements_[index] == figure || elements_[index] == figure.parent()) continue;
            const bool is_direct = !figure && owner == owner_of(elements_[index]);
            add_mention(is_direct ? figures_[index].mentions : indirect_[index], sentences.at(offset));
        }
    }

    const std::vector<pugi::xml_node>& elements_;
    std::vector<Article::Illustration>& figures_;
    /// From other captions and from reviews, which say less about a figure: used only for want of better.
    std::vector<std::vector<std::string>> indirect_;
    std::multimap<std::string_view, size_t> by_id_;
    std::multimap<std::pair<pugi::xml_node, int>, size_t> by_number_;
};

}  // namespace

void find_jats_mentions(pugi::xml_node root, const std::vector<pugi::xml_node>& elements, Article& article) {
    MentionFinder(elements, article).find(root);
}

}  // namespace fovea::readers
