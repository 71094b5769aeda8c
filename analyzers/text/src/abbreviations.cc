#include "fovea/abbreviations.h"

#include <algorithm>

#include "fovea/names.h"
#include "fovea/plain_text.h"
#include "fovea/word_vectors.h"

namespace fovea {
namespace {

using Gap = Token::Gap;

constexpr size_t longest_long_form = 15;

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

std::span<const Token> long_form_before(std::span<const Token> tokens, TokenRange name,
                                        const std::string& word) {
    const bool is_closed = name.last == tokens.size() || tokens[name.last].gap >= Gap::comma;
    if (tokens[name.first].gap != Gap::bracket || !is_closed) return {};
    for (size_t length = 1; length <= std::min<size_t>(name.first, most_words(word)); ++length) {
        const auto words = tokens.subspan(name.first - length, length);
        if (abbreviates(word, words)) return words;
        if (words[0].gap > Gap::space) break;
    }
    return {};
}

std::span<const Token> long_form_after(std::span<const Token> tokens, TokenRange name,
                                       const std::string& word) {
    if (name.last == tokens.size() || tokens[name.last].gap == Gap::sentence) return {};
    const Gap gap = tokens[name.last].gap;
    if (tokens[name.first].gap <= Gap::space && gap != Gap::bracket) return {};
    size_t last = name.last + 1;
    while (last < tokens.size() && tokens[last].gap <= Gap::space) ++last;
    const auto words = tokens.subspan(name.last, last - name.last);
    // Without punctuation between them, only the initials are proof enough.
    const auto initial = [](const Token& token) { return token.word[0]; };
    const bool is_marked = gap >= Gap::comma && words.size() <= word.size() + 1;
    if (!is_marked && !std::ranges::equal(word, words, {}, {}, initial)) return {};
    return abbreviates(word, words) ? words : std::span<const Token>();
}

// "LV", "IL-6", and "Shh" too, but not "Top".
bool may_be_short_form(const Token& token) {
    if (token.word.size() < 2 || token.word.size() > 10 || is_number(token.word)) return false;
    return token.capitals || (token.has_capital && token.word.size() <= 6 && !is_everyday_word(token));
}

struct Definition {
    Token short_form;
    std::span<const Token> long_form;
};

std::vector<Definition> find_definitions(std::span<const Token> tokens) {
    std::vector<Definition> definitions;
    for (TokenRange name; name.last < tokens.size();) {
        name.first = name.last++;
        while (name.last < tokens.size() && tokens[name.last].is_joined) ++name.last;
        const auto parts = tokens.subspan(name.first, name.last - name.first);
        const bool stands_apart =
            parts[0].gap > Gap::space || (name.last < tokens.size() && tokens[name.last].gap == Gap::bracket);
        if (!stands_apart || std::ranges::none_of(parts, &Token::has_capital)) continue;
        Token whole = run_together(parts);
        if (!may_be_short_form(whole)) continue;
        auto words = long_form_before(tokens, name, whole.word);
        // Any sentence starts with a capital, so only a name in capitals is defined by what follows it.
        if (words.empty() &&
            (whole.capitals || (name.last < tokens.size() && tokens[name.last].gap == Gap::clause)))
            words = long_form_after(tokens, name, whole.word);
        if (!words.empty()) definitions.push_back({std::move(whole), words});
    }
    return definitions;
}

}  // namespace

void find_abbreviations(std::span<const Token> tokens, Abbreviations& found) {
    for (const auto& [short_form, words] : find_definitions(tokens))
        found.try_emplace(short_form.word, words.begin(), words.end());
}

void add_listed_abbreviations(std::span<const std::string> listed, Abbreviations& found) {
    for (const std::string_view entry : listed) {
        const size_t colon = entry.find_first_of(":=");
        if (colon == std::string_view::npos) continue;
        const std::vector<Token> parts = tokenize(entry.substr(0, colon));
        std::vector<Token> words = tokenize(entry.substr(colon + 1));
        if (!parts.empty() && !words.empty() && words.size() <= longest_long_form)
            found.try_emplace(run_together(parts).word, std::move(words));
    }
}

void list_abbreviations(std::string_view passage, std::vector<std::string>& listed) {
    // Every figure's record repeats the list.
    constexpr size_t most_listed = 200;
    const std::vector<Token> tokens = tokenize(passage);
    for (const auto& [short_form, words] : find_definitions(tokens)) {
        const std::string start =
            std::string(passage.substr(short_form.begin, short_form.end - short_form.begin)) + ": ";
        if (listed.size() < most_listed &&
            std::ranges::none_of(listed, [&](const std::string& entry) { return entry.starts_with(start); }))
            listed.push_back(start +
                             std::string(passage.substr(words[0].begin, words.back().end - words[0].begin)));
    }
}

std::vector<AbbreviationUse> find_short_forms(std::span<const Token> tokens,
                                              const Abbreviations& abbreviations) {
    std::vector<AbbreviationUse> uses;
    for (std::uint32_t first = 0; first < tokens.size() && !abbreviations.empty(); ++first) {
        AbbreviationUse longest;
        std::string word;
        bool has_capital = false;
        for (std::uint32_t last = first;
             last < tokens.size() && word.size() < 20 && (last == first || tokens[last].is_joined); ++last) {
            word += tokens[last].word;
            has_capital = has_capital || tokens[last].capitals || tokens[last].has_capital;
            if (const auto found = has_capital ? abbreviations.find(word) : abbreviations.end();
                found != abbreviations.end())
                longest = {first, last + 1, &found->second};
        }
        // "As" at the start of a sentence is not "AS".
        if (longest.long_form == nullptr || (longest.last == first + 1 && !may_be_short_form(tokens[first])))
            continue;
        uses.push_back(longest);
        first = longest.last - 1;
    }
    return uses;
}

}  // namespace fovea
