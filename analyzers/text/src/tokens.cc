#include "fovea/tokens.h"

#include <libstemmer.h>
#include <unicode/brkiter.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <array>
#include <memory>
#include <unordered_map>
#include <unordered_set>

#include "american_spelling.h"
#include "fovea/bytes.h"
#include "fovea/error.h"
#include "fovea/plain_text.h"

namespace fovea {
namespace {

using Gap = Token::Gap;

void check(UErrorCode status) {
    if (U_FAILURE(status)) throw Error(std::string("ICU: ") + u_errorName(status));
}

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; });
}

std::string without_plural(std::string word) {
    if (word.size() > 4 && word.ends_with("ies")) return word.replace(word.size() - 3, 3, "y");
    if (word.ends_with("sses") || word.ends_with("shes") || word.ends_with("xes")) {
        word.resize(word.size() - 2);
    } else if (word.size() > 3 && word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("us") &&
               !word.ends_with("is")) {
        word.pop_back();
    }
    return word;
}

struct Forms {
    std::string singular, stem;
};

const Forms& forms_of(const std::string& word) {
    thread_local const std::unique_ptr<sb_stemmer, decltype(&sb_stemmer_delete)> stemmer(
        sb_stemmer_new("english", "UTF_8"), sb_stemmer_delete);
    thread_local std::unordered_map<std::string, Forms> known;
    if (const auto found = known.find(word); found != known.end()) return found->second;
    if (known.size() > 50'000) known.clear();
    const std::string american = american_spelling(word);
    // The stemmer would give "pancreatitis" the stem of "pancreatic".
    if (american.ends_with("itis")) return known[word] = {american, american};
    const sb_symbol* stem =
        sb_stemmer_stem(stemmer.get(), reinterpret_cast<const sb_symbol*>(american.data()),
                        static_cast<int>(american.size()));
    if (stem == nullptr) throw std::bad_alloc();
    return known[word] = {without_plural(american),
                          std::string(stem, stem + sb_stemmer_length(stemmer.get()))};
}

class Tokenizer {
  public:
    explicit Tokenizer(std::string_view text) : text_(text) {}

    std::vector<Token> run() && {
        // ICU's break iterator is slow to load and to run, so it sees only the stretches that need it.
        for (size_t begin = 0; begin < text_.size();) {
            const size_t end = std::min(text_.find_first_of(" \t\r\n", begin), text_.size());
            if (is_ascii(text_.substr(begin, end - begin))) {
                split_ascii(begin, end);
            } else {
                split_unicode(begin, end);
            }
            begin = end + 1;
        }
        return std::move(tokens_);
    }

  private:
    void split_ascii(size_t begin, size_t end) {
        const auto is_inside = [&](size_t i) {
            const char c = text_[i];
            if (is_letter(c) || is_digit(c)) return true;
            if (i == begin || i + 1 == end) return false;
            if (c == '\'') return is_letter(text_[i - 1]) && is_letter(text_[i + 1]);
            return (c == '.' || c == ',') && is_digit(text_[i - 1]) && is_digit(text_[i + 1]);
        };
        for (size_t first = begin; first < end; ++first) {
            size_t last = first;
            while (last < end && is_inside(last)) ++last;
            if (last == first) continue;
            add(lower_case(text_.substr(first, last - first)), first, last);
            first = last;
        }
    }

    void split_unicode(size_t begin, size_t end) {
        UErrorCode status = U_ZERO_ERROR;
        thread_local const std::unique_ptr<icu::BreakIterator> breaks(
            icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
        const icu::LocalUTextPointer stretch(utext_openUTF8(nullptr, &text_[begin], end - begin, &status));
        check(status);
        breaks->setText(stretch.getAlias(), status);
        for (int first = 0, last = 0; (last = breaks->next()) != icu::BreakIterator::DONE; first = last) {
            if (breaks->getRuleStatus() < UBRK_WORD_NONE_LIMIT) continue;
            if (is_ascii(text_.substr(begin + first, last - first))) {
                split_ascii(begin + first, begin + last);
            } else {
                fold_word(begin + first, begin + last);
            }
        }
    }

    // Greek letters become words of their own, so that "TNFα", "TNF-α" and "TNF alpha" agree.
    void fold_word(size_t begin, size_t end) {
        static constexpr std::array greek_names{
            "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",  "theta", "iota",
            "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",   "rho",   "sigma",
            "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega"};
        UErrorCode status = U_ZERO_ERROR;
        const icu::Normalizer2* fold = icu::Normalizer2::getNFKCCasefoldInstance(status);
        const icu::Normalizer2* decompose = icu::Normalizer2::getNFDInstance(status);
        check(status);
        const icu::UnicodeString letters = decompose->normalize(
            fold->normalize(icu::UnicodeString::fromUTF8(text_.substr(begin, end - begin)), status), status);
        const auto is_greek = [](char16_t c) { return c >= u'α' && c <= u'ω'; };
        const bool is_greek_word =
            std::count_if(letters.getBuffer(), letters.getBuffer() + letters.length(), is_greek) > 2;
        icu::UnicodeString kept;
        const auto flush = [&] {
            std::string word;
            if (!kept.isEmpty()) add(fold->normalize(kept, status).toUTF8String(word), begin, end);
            kept.remove();
        };
        for (int i = 0; i < letters.length(); ++i) {
            const char16_t c = letters[i];
            if (is_greek(c) && !is_greek_word) {
                flush();
                add(greek_names.at(c - u'α'), begin, end);
            } else if (c == u'’' || c == u'æ' || c == u'œ') {
                kept += c == u'’' ? u"'" : c == u'æ' ? u"ae" : u"oe";
            } else if (c == u'.' || c == u':' || c == u'_') {
                flush();
            } else if (ublock_getCode(c) != UBLOCK_COMBINING_DIACRITICAL_MARKS) {
                kept += c;
            }
        }
        flush();
        check(status);
    }

    void add(std::string word, size_t begin, size_t end) {
        if (word.ends_with("'s")) word.resize(word.size() - 2);
        if (word.empty()) return;
        const std::string_view written = text_.substr(begin, end - begin);
        const bool capitals = std::any_of(written.begin() + 1, written.end(), is_upper) ||
                              (is_upper(written[0]) && std::ranges::none_of(written, is_lower));
        // The stemmer leaves the plural of a short abbreviation ("CTs") alone.
        // Beside a Greek letter, `word` is only a part of what is written.
        if (written.size() > 2 && written.back() == 's' && is_upper(written[written.size() - 2]) &&
            word.size() > 1 && word.back() == 's') {
            word.pop_back();
        }
        const Forms& forms = forms_of(word);
        const bool is_joined = joins(word, begin);
        tokens_.push_back({std::move(word), forms.singular, forms.stem, static_cast<std::uint32_t>(begin),
                           static_cast<std::uint32_t>(end), is_joined ? Gap::hyphen : gap_before(begin),
                           capitals, capitals || is_upper(written[0]), is_joined});
    }

    bool joins(std::string_view word, size_t begin) const {
        if (tokens_.empty() || !is_ascii(word) || !is_ascii(tokens_.back().word)) return false;
        const size_t end = tokens_.back().end;
        if (begin <= end) return true;
        std::string_view between = text_.substr(end, begin - end);
        // A word may be broken at the end of a line.
        if (between.find('\n') != std::string_view::npos)
            between = between.substr(0, between.find_last_not_of(" \t\r\n") + 1);
        static constexpr std::array<std::string_view, 8> marks{"-", "&", "_", "\u00AD", "‐", "‑", "–", "−"};
        return std::ranges::find(marks, between) != marks.end();
    }

    Gap gap_before(size_t begin) const {
        if (tokens_.empty()) return Gap::sentence;
        const Token& previous = tokens_.back();
        if (begin <= previous.end) return Gap::hyphen;
        const std::string_view between = text_.substr(previous.end, begin - previous.end);
        if (between == " ") return Gap::space;
        const auto has = [&](std::string_view marks) {
            return between.find_first_of(marks) != std::string::npos;
        };
        const bool is_shortened =
            previous.word.size() == 1 || previous.word == "fig" || previous.word == "vs";
        if ((has(".!?") && !is_shortened) || has("\n")) return Gap::sentence;
        if (has(";:")) return Gap::clause;
        if (has("()[]")) return Gap::bracket;
        if (has(",")) return Gap::comma;
        return has(" ") ? Gap::space : Gap::hyphen;
    }

    std::string_view text_;
    std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenize(std::string_view text) {
    return Tokenizer(text).run();
}

Token run_together(std::span<const Token> parts) {
    Token whole = parts[0];
    for (const Token& part : parts.subspan(1)) {
        whole.word += part.word;
        whole.end = part.end;
        whole.capitals = whole.capitals || part.has_capital;
    }
    whole.has_capital = whole.has_capital || whole.capitals;
    const Forms& forms = forms_of(whole.word);
    whole.singular = forms.singular;
    whole.stem = forms.stem;
    return whole;
}

// Raise the number with any change of code that changes tokens. The words have each kind of ending, and
// include those that Snowball 3 stems otherwise than Snowball 2.
const std::string& token_model_id() {
    static const std::string id = [] {
        std::string stems;
        for (const Token& token : tokenize("lateral internal interval emergency university organism added "
                                           "radiologist evening pasted interfered vying generously studies "
                                           "hoping conditional effectiveness dilatation metastatic")) {
            stems += token.stem + ' ';
        }
        return "tokens-2-" + short_digest(stems);
    }();
    return id;
}

bool is_stop_word(std::string_view word) {
    static const std::unordered_set<std::string_view> words{
        "a",    "an",   "and",   "are",  "as",   "at",   "be",    "been", "being", "but",   "by",    "can",
        "do",   "does", "for",   "from", "had",  "has",  "have",  "if",   "in",    "into",  "is",    "it",
        "its",  "of",   "on",    "or",   "such", "than", "that",  "the",  "their", "then",  "there", "these",
        "they", "this", "those", "to",   "was",  "were", "which", "will", "with",  "within"};
    return words.contains(word);
}

}  // namespace fovea
