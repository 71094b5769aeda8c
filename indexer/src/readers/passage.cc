#include "readers/passage.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "fovea/plain_text.h"
#include "readers/tex.h"

namespace fovea::readers {
namespace {

enum class Markup {
    inline_text,
    block,
    heading,
    floating,
    hidden,
    alternatives,
    tex,
    xref,
    superscript,
    subscript,
    bold,
    power,
    fraction
};

Markup markup_of(std::string_view element) {
    static const auto markups = [] {
        std::unordered_map<std::string_view, Markup> table{
            {"title", Markup::heading},   {"alternatives", Markup::alternatives},
            {"tex-math", Markup::tex},    {"xref", Markup::xref},
            {"sup", Markup::superscript}, {"sub", Markup::subscript},
            {"bold", Markup::bold},       {"msup", Markup::power},
            {"mfrac", Markup::fraction}};
        const auto add = [&](Markup markup, std::string_view names) {
            for (const std::string_view name : split_list(names, " ")) table.emplace(name, markup);
        };
        add(Markup::block,
            "p sec label list-item def term break br disp-formula td th mtd attrib license-p license_ref");
        add(Markup::floating,
            "fig fig-group table-wrap table-wrap-group boxed-text supplementary-material media fn");
        add(Markup::hidden,
            "object-id annotation annotation-xml graphic inline-graphic contrib-group permissions "
            "index-term");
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

/// The letters and digits that a text ends with.
std::string_view last_word(std::string_view text) {
    size_t begin = text.size();
    while (begin > 0 && text.size() - begin < 32 && (is_letter(text[begin - 1]) || is_digit(text[begin - 1])))
        --begin;
    return text.substr(begin);
}

class PassageWriter {
  public:
    Passage write(pugi::xml_node node) && {
        add_children(node);
        if (text_.ends_with(' ')) text_.pop_back();
        return {std::move(text_), std::move(links_)};
    }

  private:
    enum class After { text, bold, superscript };

    void add_space() {
        if (!text_.empty() && text_.back() != ' ') text_ += ' ';
    }

    /// Whether the text begins a word of its own although no space parts it from the markup before.
    bool starts_word(std::string_view text, After markup) const {
        if (text.size() < 2 || text_.empty() || !is_letter(text[0])) return false;
        // <bold>a</bold>Axial, but not <bold>A</bold>xial.
        if (markup == After::bold)
            return is_letter(text_.back()) && is_upper(text[0]) &&
                   (is_lower(text_.back()) || is_lower(text[1]));
        // <sup>a</sup>Values and <sup>1</sup>Data, but not the isotopes <sup>18</sup>FDG and
        // <sup>99m</sup>Tc.
        return markup == After::superscript && text.size() > 2 && is_lower(text[1]) && is_lower(text[2]);
    }

    void add_text(std::string_view text) {
        if (text.empty()) return;
        if (starts_word(text, std::exchange(after_, After::text))) add_space();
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
                return add_text(tex_to_text(node.child_value()));
            case Markup::superscript:
                return add_superscript(node);
            case Markup::subscript:
                return add_subscript(node);
            case Markup::bold:
                add_children(node);
                after_ = After::bold;
                return;
            case Markup::power:
            case Markup::fraction:
                return add_operands(node, markup_of(node.name()) == Markup::power);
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

    /// Puts `separator` before what was written from `begin` on.
    void separate(size_t begin, std::string_view separator) {
        text_ += separator;
        std::rotate(text_.begin() + begin, text_.end() - separator.size(), text_.end());
        for (auto link = links_.rbegin(); link != links_.rend() && link->begin >= begin; ++link) {
            link->begin += separator.size();
            link->end += separator.size();
        }
    }

    void separate_superscript(size_t begin) {
        const std::string_view all = text_;
        separate(begin, before_superscript(all.substr(0, begin), all.substr(begin)));
    }

    void add_superscript(pugi::xml_node node) {
        const size_t begin = text_.size();
        add_children(node);
        separate_superscript(begin);
        after_ = After::superscript;
    }

    // "T2" and "Vmax" are words, but "volumemax" is not.
    void add_subscript(pugi::xml_node node) {
        const size_t begin = text_.size();
        const std::string_view word = last_word(text_);
        const bool is_after_word = word.size() > 3 && std::ranges::all_of(word.substr(1), is_lower);
        add_children(node);
        if (is_after_word && begin < text_.size() && is_letter(text_[begin])) separate(begin, " ");
    }

    /// MathML's base and exponent, or numerator and denominator.
    void add_operands(pugi::xml_node node, bool is_power) {
        bool is_first = true;
        for (const pugi::xml_node operand : node) {
            if (operand.type() != pugi::node_element) continue;
            if (!is_first && !is_power) text_ += '/';
            const size_t begin = text_.size();
            add(operand);
            if (!is_power && is_compound(std::string_view(text_).substr(begin))) {
                separate(begin, "(");
                text_ += ')';
            }
            if (!std::exchange(is_first, false) && is_power) separate_superscript(begin);
        }
    }

    void add_xref(pugi::xml_node xref) {
        // A raised reference number would otherwise join the word before it.
        const bool is_reference = std::string_view(xref.attribute("ref-type").value()) != "fig";
        if (!text_.empty() &&
            (is_letter(text_.back()) || text_.back() == '.' || (is_reference && is_digit(text_.back()))))
            add_space();
        const size_t begin = text_.size();
        add_children(xref);
        links_.push_back({begin, text_.size(), xref});
    }

    std::string text_;
    std::vector<Passage::Link> links_;
    After after_ = After::text;
};

}  // namespace

Passage passage_of(pugi::xml_node node) {
    return PassageWriter().write(node);
}

bool is_float(std::string_view element) {
    return markup_of(element) == Markup::floating;
}

std::string_view before_superscript(std::string_view text, std::string_view superscript) {
    if (text.empty() || superscript.empty() || superscript[0] == ' ') return "";
    superscript = trimmed(superscript);
    if (superscript.empty()) return "";
    const std::string_view word = last_word(text);
    const bool is_signed =
        superscript.starts_with('-') || superscript.starts_with("−") || superscript.starts_with("–");
    if (superscript == "st" || superscript == "nd" || superscript == "rd" || superscript == "th") return "";
    if (is_number(word) && is_signed && is_digit(superscript.back())) return "^";
    if (!is_letter(superscript[0]) && !is_digit(superscript[0])) return "";
    if (word.empty()) return text.back() == '.' ? " " : "";
    if (is_number(word))
        return is_digit(superscript[0]) && superscript.find(',') == std::string::npos ? "^" : " ";
    const bool is_charge =
        superscript.size() > 1 &&
        (superscript.ends_with('+') || superscript.ends_with('-') || superscript.ends_with("−"));
    const std::string_view unit = word.substr(std::ranges::find_if_not(word, is_digit) - word.begin());
    const bool is_symbol =
        unit.size() == 1 || (unit.size() == 2 && is_lower(unit[1]) && superscript.size() == 1);
    return is_digit(superscript[0]) && (is_charge || (is_symbol && is_number(superscript))) ? "" : " ";
}

bool is_compound(std::string_view operand) {
    return operand.find_first_of("+-/", 1) != std::string::npos || operand.find("−", 1) != std::string::npos;
}

void append_sentence(std::string& text, std::string_view sentence) {
    if (!text.empty() && std::string_view(".:;,?!").find(text.back()) == std::string::npos) text += '.';
    if (!text.empty() && !sentence.empty()) text += ' ';
    text += sentence;
}

}  // namespace fovea::readers
