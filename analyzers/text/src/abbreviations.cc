#include "fovea/abbreviations.h"

#include <algorithm>

namespace fovea {
namespace {

using Gap = Token::Gap;

// Schwartz and Hearst (2003): the letters of the short form occur in order in the long form, and the first
// starts it.
bool abbreviates(const std::string& short_form, std::span<const Token> words) {
    if (words.empty() || words[0].word[0] != short_form[0] || is_stop_word(words[0].word)) return false;
    size_t matched = 0;
    size_t letters = 0;
    for (const Token& token : words) {
        if (token.word == short_form) return false;
        letters += token.word.size();
        for (const char c : token.word)
            matched += matched < short_form.size() && c == short_form[matched] ? 1 : 0;
    }
    return matched == short_form.size() && letters > short_form.size() + 1;
}

size_t most_words(const std::string& short_form) {
    return std::min(short_form.size() + 5, short_form.size() * 2);
}

std::span<const Token> long_form_before(std::span<const Token> tokens, size_t at) {
    const bool is_closed = at + 1 == tokens.size() || tokens[at + 1].gap >= Gap::comma;
    if (tokens[at].gap != Gap::bracket || !is_closed) return {};
    for (size_t length = 1; length <= std::min(at, most_words(tokens[at].word)); ++length) {
        const auto words = tokens.subspan(at - length, length);
        if (abbreviates(tokens[at].word, words)) return words;
        if (words[0].gap > Gap::space) break;
    }
    return {};
}

std::span<const Token> long_form_after(std::span<const Token> tokens, size_t at) {
    if (tokens[at].gap <= Gap::space || at + 1 == tokens.size() || tokens[at + 1].gap == Gap::sentence)
        return {};
    size_t last = at + 2;
    while (last < tokens.size() && tokens[last].gap <= Gap::space) ++last;
    const auto words = tokens.subspan(at + 1, last - at - 1);
    // Without punctuation between them, only the initials are proof enough.
    const auto initial = [](const Token& token) { return token.word[0]; };
    const bool is_marked = tokens[at + 1].gap >= Gap::comma && words.size() <= tokens[at].word.size() + 1;
    if (!is_marked && !std::ranges::equal(tokens[at].word, words, {}, {}, initial)) return {};
    return abbreviates(tokens[at].word, words) ? words : std::span<const Token>();
}

}  // namespace

void find_abbreviations(std::span<const Token> tokens, Abbreviations& found) {
    for (size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        if (!token.capitals || token.word.size() < 2 || token.word.size() > 10) continue;
        auto words = long_form_before(tokens, at);
        if (words.empty()) words = long_form_after(tokens, at);
        if (!words.empty()) found.try_emplace(token.word, words.begin(), words.end());
    }
}

}  // namespace fovea
