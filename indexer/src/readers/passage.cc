#include "readers/passage.h"

#include <unordered_map>

#include "fovea/plain_text.h"

namespace fovea::readers {
namespace {

enum class Markup { inline_text, block, heading, floating, hidden, alternatives, tex, xref };

Markup markup_of(std::string_view element) {
    static const auto markups = [] {
        std::unordered_map<std::string_view, Markup> table{{"title", Markup::heading},
                                                           {"alternatives", Markup::alternatives},
                                                           {"tex-math", Markup::tex},
                                                           {"xref", Markup::xref}};
        const auto add = [&](Markup markup, std::string_view names) {
            for (const std::string_view name : split_list(names, " ")) table.emplace(name, markup);
        };
        add(Markup::block, "p sec label list-item def term break br disp-formula td th mtd attrib license-p");
        add(Markup::floating,
            "fig fig-group table-wrap table-wrap-group boxed-text supplementary-material media fn");
        add(Markup::hidden, "object-id annotation annotation-xml graphic inline-graphic contrib-group");
        return table;
    }();
    const auto found = markups.find(element);
    return found != markups.end() ? found->second : Markup::inline_text;
}

bool is_only_doi(std::string_view paragraph) {
    paragraph = trimmed(paragraph);
    if (paragraph.size() > 120) return false;
    const std::string lower = lower_case(paragraph);
    if (lower.starts_with("doi:")) return trimmed(lower.substr(4)).find(' ') == std::string::npos;
    return lower.find("doi.org/10.") != std::string::npos && lower.find(' ') == std::string::npos;
}

class PassageWriter {
  public:
    Passage write(pugi::xml_node node) && {
        add_children(node);
        if (text_.ends_with(' ')) text_.pop_back();
        return {std::move(text_), std::move(links_)};
    }

  private:
    void add_space() {
        if (!text_.empty() && text_.back() != ' ') text_ += ' ';
    }

    void add_text(std::string_view text) {
        size_t size = text_.size();
        text_.resize(size + text.size());
        for (const char c : text) {
            if (!is_space(c))
                text_[size++] = c;
            else if (size > 0 && text_[size - 1] != ' ')
                text_[size++] = ' ';
        }
        text_.resize(size);
    }

    void add_children(pugi::xml_node parent) {
        for (const pugi::xml_node child : parent) add(child);
    }

    void add(pugi::xml_node node) {
        if (node.type() != pugi::node_element) return add_text(node.value());
        switch (markup_of(node.name())) {
            case Markup::inline_text:
                return add_children(node);
            case Markup::block:
                return add_block(node, false);
            case Markup::heading:
                return add_block(node, true);
            case Markup::floating:
                return add_space();
            case Markup::hidden:
                return;
            case Markup::alternatives:
                return add_alternative(node);
            case Markup::tex:
                return add_tex(node.child_value());
            case Markup::xref:
                return add_xref(node);
        }
    }

    void add_block(pugi::xml_node node, bool is_heading) {
        add_space();
        const size_t begin = text_.size(), links = links_.size();
        add_children(node);
        if (is_only_doi(std::string_view(text_).substr(begin))) {
            text_.resize(begin);
            links_.resize(links);
        } else if (is_heading && text_.size() > begin) {
            if (text_.ends_with(' ')) text_.pop_back();
            append_sentence(text_, "");
        }
        add_space();
    }

    void add_alternative(pugi::xml_node alternatives) {
        for (const char* form : {"math", "textual-form", "tex-math"}) {
            if (const pugi::xml_node found = alternatives.child(form)) return add(found);
        }
    }

    // PMC wraps each formula in a whole LaTeX document.
    void add_tex(std::string_view tex) {
        constexpr std::string_view opening = "\\begin{document}";
        if (const size_t begin = tex.find(opening); begin != std::string::npos)
            tex.remove_prefix(begin + opening.size());
        add_text(tex.substr(0, tex.find("\\end{document}")));
    }

    void add_xref(pugi::xml_node xref) {
        // A raised reference number would otherwise join the word before it.
        if (!text_.empty() && (is_letter(text_.back()) || text_.back() == '.')) add_space();
        const size_t begin = text_.size();
        add_children(xref);
        links_.push_back({begin, text_.size(), xref});
    }

    std::string text_;
    std::vector<Passage::Link> links_;
};

}  // namespace

Passage passage_of(pugi::xml_node node) {
    return PassageWriter().write(node);
}

bool is_float(std::string_view element) {
    return markup_of(element) == Markup::floating;
}

void append_sentence(std::string& text, std::string_view sentence) {
    if (!text.empty() && std::string_view(".:;,?!").find(text.back()) == std::string::npos) text += '.';
    if (!text.empty() && !sentence.empty()) text += ' ';
    text += sentence;
}

}  // namespace fovea::readers
