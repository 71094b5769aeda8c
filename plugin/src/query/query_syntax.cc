//   any      = all {"OR" all}
//   all      = sequence {"AND" sequence}
//   sequence = {["+" | "-" | "NOT"] [name ":"] (word | citation | '"' text '"' | "(" any ")")}
#include "query/query_syntax.h"

#include <algorithm>
#include <utility>

#include "fovea/error.h"
#include "fovea/plain_text.h"

namespace fovea {
namespace {

constexpr int deepest = 32;
constexpr std::string_view blanks = " \t\r\n";

class Parser {
  public:
    Parser(std::string_view query, const SyntaxRules& rules) : rest_(query), rules_(rules) {}

    SyntaxNode any() {
        return chain(SyntaxNode::any, "OR",
                     [&] { return chain(SyntaxNode::all, "AND", [&] { return sequence(); }); });
    }

  private:
    SyntaxNode chain(SyntaxNode::Kind kind, std::string_view name,
                     const std::function<SyntaxNode()>& operand) {
        SyntaxNode node{kind};
        do {
            node.children.push_back(operand());
        } while (take_operator(name));
        if (node.children.size() == 1) return std::move(node.children[0]);
        if (std::ranges::any_of(node.children,
                                [](const SyntaxNode& child) { return child.children.empty(); })) {
            throw RequestError(std::string(name) +
                               " needs something on both sides; write it in quotes to search for it");
        }
        return node;
    }

    SyntaxNode sequence() {
        SyntaxNode node;
        bool may_extend = false;
        for (skip_blanks(); !at_end() && next_word() != "AND" && next_word() != "OR"; skip_blanks()) {
            const auto start = rest_.begin();
            SyntaxNode next = item();
            // Brackets around mere words are punctuation: "lymphocytes (T cells)".
            const bool is_aside =
                next.kind == SyntaxNode::sequence && next.children.size() == 1 && is_bare(next.children[0]);
            const bool is_words =
                next.sign == SyntaxNode::plain && next.field.empty() && (is_aside || is_bare(next));
            if (is_words && may_extend) {
                std::string_view& text = node.children.back().text;
                text = {text.begin(), rest_.begin()};
            } else {
                node.children.push_back(is_words
                                            ? SyntaxNode{SyntaxNode::words, {}, {}, {start, rest_.begin()}}
                                            : std::move(next));
                may_extend = is_words || std::exchange(after_not_, false);
            }
        }
        return node;
    }

    static bool is_bare(const SyntaxNode& node) {
        return node.kind == SyntaxNode::words && node.sign == SyntaxNode::plain && node.field.empty();
    }

    SyntaxNode item() {
        SyntaxNode::Sign sign = SyntaxNode::plain;
        const bool is_not = take_operator("NOT");
        if (is_not) {
            sign = SyntaxNode::excluded;
            skip_blanks();
            if (at_end())
                throw RequestError("NOT needs something after it; write it in quotes to search for it");
        } else if (is_sign()) {
            sign = rest_[0] == '+' ? SyntaxNode::required : SyntaxNode::excluded;
            rest_.remove_prefix(1);
        }
        if (std::optional<Citation> citation = rules_.citation_at(rest_))
            return {SyntaxNode::words, sign, citation->filter, take(citation->length), {}, citation->value};
        const std::string field = take_field();
        SyntaxNode node = operand();
        node.sign = sign;
        node.field = field;
        // "NOT pleural effusion" excludes the two words together.
        after_not_ = is_not && field.empty() && node.kind == SyntaxNode::words;
        return node;
    }

    // Not in "-80 degrees", "+/-" or "(HER2)-positive".
    bool is_sign() const {
        if (rest_.size() < 2 || (rest_[0] != '+' && rest_[0] != '-') || !after_blank_) return false;
        const auto next = static_cast<unsigned char>(rest_[1]);
        return is_letter(rest_[1]) || next == '"' || next == '(' || next >= 128 ||
               rules_.citation_at(rest_.substr(1));
    }

    std::string take_field() {
        const size_t colon = rest_.substr(0, 16).find(':');
        if (colon == std::string_view::npos || colon + 1 == rest_.size() ||
            blanks.find(rest_[colon + 1]) != blanks.npos) {
            return {};
        }
        std::string name = lower_case(rest_.substr(0, colon));
        if (!rules_.is_field(name)) return {};
        rest_.remove_prefix(colon + 1);
        return name;
    }

    SyntaxNode operand() {
        for (const auto& [open, close] :
             {std::pair<std::string_view, std::string_view>{"\"", "\""}, {"“", "”"}}) {
            const size_t end =
                rest_.starts_with(open) ? rest_.find(close, open.size()) : std::string_view::npos;
            if (end != std::string_view::npos) {
                return {SyntaxNode::phrase,
                        {},
                        {},
                        take(end + close.size()).substr(open.size(), end - open.size())};
            }
        }
        if (!rest_.starts_with('('))
            return {SyntaxNode::words, {}, {}, take(std::max<size_t>(1, next_word().size()))};
        if (++depth_ > deepest) throw RequestError("the query has more than 32 levels of brackets");
        take(1);
        after_blank_ = true;
        SyntaxNode node = any();
        if (!rest_.empty()) take(1);
        --depth_;
        return node;
    }

    bool at_end() const { return rest_.empty() || (depth_ > 0 && rest_[0] == ')'); }

    std::string_view next_word() const { return rest_.substr(0, rest_.find_first_of(" \t\r\n()\"")); }

    bool take_operator(std::string_view name) {
        if (next_word() != name) return false;
        take(name.size());
        return true;
    }

    std::string_view take(size_t size) {
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        after_blank_ = false;
        return taken;
    }

    void skip_blanks() {
        const size_t count = std::min(rest_.find_first_not_of(blanks), rest_.size());
        rest_.remove_prefix(count);
        after_blank_ = after_blank_ || count > 0;
    }

    std::string_view rest_;
    const SyntaxRules& rules_;
    int depth_ = 0;
    bool after_blank_ = true, after_not_ = false;
};

}  // namespace

SyntaxNode parse_syntax(std::string_view query, const SyntaxRules& rules) {
    return Parser(query, rules).any();
}

}  // namespace fovea
