#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fovea {

/// A query's operators, with its words left as they were typed.
struct SyntaxNode {
    enum Kind { words, phrase, sequence, all, any } kind = sequence;
    enum Sign { plain, required, excluded } sign = plain;
    std::string field;      ///< The name before a colon, in lower case.
    std::string_view text;  ///< Of words or a phrase.
    std::vector<SyntaxNode> children;
    std::optional<std::string> cited;  ///< The value for `field`, if `text` is a citation.
};

/// An identifier that stands for a filter, such as a pasted DOI.
struct Citation {
    size_t length = 0;  ///< Of all that was pasted.
    std::string filter, value;
};

struct SyntaxRules {
    std::function<bool(std::string_view)> is_field;
    std::function<std::optional<Citation>(std::string_view)> citation_at;  ///< Given the rest of the query.
};

/// Stray brackets and quotes are punctuation, and a name that `is_field` refuses is a word.
/// Throws RequestError for an operator that lacks an operand, or brackets nested too deeply.
SyntaxNode parse_syntax(std::string_view query, const SyntaxRules& rules);

}  // namespace fovea
