#include "query/respelling.h"

#include <algorithm>

#include "fovea/plain_text.h"
#include "query/terms.h"

namespace fovea {

std::optional<Respelling> respell(const Stretch& stretch, const Aspect& aspect) {
    const Xapian::Database& database = stretch.context.database;
    const std::string& any_field = stretch.context.schema.any_field;
    const Token& token = stretch.tagged.tokens[aspect.first];
    const size_t length = token.word.size();
    if (aspect.last > aspect.first + 1 || aspect.is_prefix || length < 4 || length > 40 ||
        database.term_exists(stem_term(any_field, token, false)) ||
        database.term_exists(make_term(any_field, token.word)))
        return {};
    const std::string within_one = database.get_spelling_suggestion(token.word, 1);
    const std::string likelier =
        !within_one.empty() || length < 6 ? within_one : database.get_spelling_suggestion(token.word, 2);
    if (likelier.empty()) return {};
    // "Hypotension" is two letters from "hypertension", and "ileum" one from "ilium".
    const bool is_slip = !token.capitals && std::ranges::all_of(token.word, is_lower) && !find_word(token);
    const bool is_small =
        within_one.empty() ? length >= 9 && token.word.compare(0, 4, likelier, 0, 4) == 0 : length >= 5;
    return Respelling{stretch.typed({aspect.first, aspect.last}), likelier, is_slip && is_small};
}

}  // namespace fovea
