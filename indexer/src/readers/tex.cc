#include "readers/tex.h"

#include <algorithm>
#include <unordered_map>

#include "fovea/plain_text.h"
#include "readers/passage.h"
#include "readers/xml_reader.h"

namespace fovea::readers {
namespace {

constexpr std::string_view document_start = "\\begin{document}", document_end = "\\end{document}";

/// Most of TeX's symbols have the names of XML's entities: \alpha, \leq, \pm. These commands do not.
const std::string_view* special_command(std::string_view name) {
    static const auto texts = [] {
        std::unordered_map<std::string_view, std::string_view> table{
            {"cdot", "·"},       {"circ", "°"},   {"degree", "°"},   {"infty", "∞"},  {"to", "→"},
            {"neq", "≠"},        {"ldots", "…"},  {"dots", "…"},     {"cdots", "…"},  {"partial", "∂"},
            {"AA", "Å"},         {"quad", " "},   {"qquad", " "},    {"sup", "sup"},  {"ast", "*"},
            {"varepsilon", "ε"}, {"varphi", "φ"}, {"vartheta", "θ"}, {"lbrace", "{"}, {"rbrace", "}"},
            {"celsius", "°C"},   {"sqrt", "√"},   {"ln", "ln"},      {"less", "<"},   {"greater", ">"}};
        for (const std::string_view style :
             split_list("rm it bf sf tt sc sl em cal left right big Big bigg Bigg bigl bigr Bigl Bigr "
                        "displaystyle textstyle "
                        "scriptstyle scriptscriptstyle limits nolimits nonumber boldmath small tiny large "
                        "normalsize "
                        "hat bar dot ddot tilde vec check breve acute grave mathop",
                        " "))
            table.emplace(style, "");
        return table;
    }();
    const auto found = texts.find(name);
    return found != texts.end() ? &found->second : nullptr;
}

class TexReader {
  public:
    explicit TexReader(std::string_view tex) : rest_(tex) {}

    std::string read() && {
        std::string text;
        while (!rest_.empty()) add_next(text, 0, false);
        return std::string(trimmed(text));
    }

  private:
    static constexpr int deepest = 64;

    /// The next group, command or character. Spaces count only within \text{...} and its like.
    void add_next(std::string& text, int depth, bool keeps_spaces) {
        const char c = rest_[0];
        rest_.remove_prefix(1);
        if (depth > deepest || c == '$' || c == '}') return;
        if (c == '{') {
            while (!rest_.empty() && rest_[0] != '}') add_next(text, depth + 1, keeps_spaces);
            rest_.remove_prefix(rest_.empty() ? 0 : 1);
        } else if (c == '\\') {
            add_command(text, depth);
        } else if (c == '^' || c == '_') {
            const std::string script = argument(depth, keeps_spaces);
            if (c == '^') text += before_superscript(text, script);
            text += script;
        } else if (c == '~' || c == '&' || (is_space(c) && keeps_spaces)) {
            add_space(text);
        } else if (!is_space(c)) {
            text += c;
        }
    }

    static void add_space(std::string& text) {
        if (!text.ends_with(' ')) text += ' ';
    }

    void skip_spaces() {
        while (!rest_.empty() && is_space(rest_[0])) rest_.remove_prefix(1);
    }

    std::string argument(int depth, bool keeps_spaces = false) {
        std::string text;
        skip_spaces();
        if (!rest_.empty() && rest_[0] != '}') add_next(text, depth + 1, keeps_spaces);
        return text;
    }

    void add_command(std::string& text, int depth) {
        if (rest_.empty()) return;
        const size_t letters = std::ranges::find_if_not(rest_, is_letter) - rest_.begin();
        const std::string_view name = rest_.substr(0, std::max<size_t>(letters, 1));
        rest_.remove_prefix(name.size());
        if (letters == 0) {
            if (std::string_view("%&#_${}").find(name) != std::string::npos) text += name;
            if (std::string_view(" ,;:\\").find(name) != std::string::npos) add_space(text);
            return;
        }
        skip_spaces();
        if (name.ends_with("frac")) {
            for (const char* after : {"/", ""}) {
                const std::string operand = argument(depth);
                text += (is_compound(operand) ? '(' + operand + ')' : operand) + after;
            }
        } else if (name == "begin" || name == "end" || name.ends_with("space") || name.ends_with("phantom") ||
                   name.ends_with("color") || name == "label") {
            if (argument(depth) == "array" && name == "begin") argument(depth);
            if (!name.ends_with("color")) add_space(text);
        } else if (const std::string_view* symbol = symbol_of(name)) {
            text += *symbol;
        } else if (rest_.starts_with('{')) {
            text += argument(depth, name.starts_with("text") || name.ends_with("box"));
        } else {
            // A function, such as \log.
            if (!text.empty() && is_letter(text.back())) text += ' ';
            text += name;
            if (!rest_.empty() && (is_letter(rest_[0]) || rest_[0] == '\\')) text += ' ';
        }
    }

    /// \upalpha, \textmu and \varDelta are forms of \alpha, \mu and \Delta.
    static const std::string_view* symbol_of(std::string_view name) {
        if (const std::string_view* special = special_command(name)) return special;
        if (const std::string_view* entity = entity_text(name)) return entity;
        for (const std::string_view prefix : {"up", "Up", "var", "text"}) {
            if (!name.starts_with(prefix)) continue;
            std::string plain(name.substr(prefix.size()));
            // \textit and \textsc are styles, though "it" and "sc" are entities.
            if (plain.size() < 2 || (special_command(plain) != nullptr && special_command(plain)->empty()))
                break;
            if (prefix == "Up" && is_lower(plain[0])) plain[0] = static_cast<char>(plain[0] - 'a' + 'A');
            return special_command(plain) != nullptr ? special_command(plain) : entity_text(plain);
        }
        return nullptr;
    }

    std::string_view rest_;
};

/// Prices are no formula: "$5 and $10".
bool is_formula(std::string_view inside) {
    for (size_t at = 0; at + 1 < inside.size(); ++at) {
        if ((inside[at] == '\\' && is_letter(inside[at + 1])) || inside[at] == '^' ||
            (inside[at] == '_' && (inside[at + 1] == '{' || inside.find(' ') == std::string::npos)))
            return true;
    }
    return false;
}

}  // namespace

std::string tex_to_text(std::string_view tex) {
    if (const size_t begin = tex.find(document_start); begin != std::string::npos)
        tex.remove_prefix(begin + document_start.size());
    return TexReader(tex.substr(0, tex.find(document_end))).read();
}

void replace_tex(std::string& text) {
    using Marks = std::pair<std::string_view, std::string_view>;
    for (const auto& [opening, closing] :
         {Marks{"\\documentclass", document_end}, Marks{"$$", "$$"}, Marks{"$", "$"}, Marks{"\\(", "\\)"}}) {
        std::string plain;
        size_t copied = 0;
        for (size_t begin = text.find(opening); begin != std::string::npos;) {
            const size_t inside = begin + opening.size(), end = text.find(closing, inside);
            if (end == std::string::npos) break;
            const std::string_view formula = std::string_view(text).substr(inside, end - inside);
            const bool is_tex = opening != "$" || is_formula(formula);
            if (is_tex) {
                plain.append(text, copied, begin - copied) += tex_to_text(formula);
                copied = end + closing.size();
            }
            begin = text.find(opening, is_tex ? copied : end);
        }
        if (copied > 0) text = plain.append(text, copied);
    }
}

}  // namespace fovea::readers
