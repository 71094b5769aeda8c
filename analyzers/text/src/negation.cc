#include "negation.h"

#include <algorithm>
#include <unordered_set>

#include "fovea/plain_text.h"

namespace fovea {
namespace {

using Words = std::unordered_set<std::string_view>;
using Gap = Token::Gap;

constexpr size_t longest_phrase = 6;

bool is_contracted_not(std::string_view word) {
    return word == "cannot" || word.ends_with("n't");
}

// These may stand between a trigger and what it denies: "no convincing evidence of".
const Words evidence{"evidence",   "sign",     "finding",       "feature",    "indication",
                     "suggestion", "presence", "demonstration", "appearance", "history"};
// After "no" or "without" these deny nothing that follows: "no change in the effusion".
const Words false_alarms{"change", "increase", "decrease", "difference", "improvement", "longer",
                         "doubt",  "further",  "more",     "less",       "other",       "reduction"};
// By stem.
const Words showing{"show",    "shown",   "reveal",  "demonstr", "depict",  "identifi", "detect",
                    "display", "disclos", "exhibit", "illustr",  "confirm", "highlight"};
const Words finding{"find", "see", "observ", "visual", "suggest", "indic", "contain", "develop", "have"};
const Words observed{"seen",    "identified", "detected",     "observed",    "found",
                     "noted",   "detectable", "apparent",     "present",     "visible",
                     "evident", "visualized", "demonstrated", "appreciated", "confirmed"};
const Words linking{"is", "are", "was", "were", "be", "been", "has", "have", "had", "can", "could"};
// What a picture was made without. The phrase ends with them, whatever follows.
const Words techniques{"contrast", "gadolinium", "suppression", "saturation",  "sedation",       "staining",
                       "medium",   "material",   "agent",       "enhancement", "administration", "injection"};
const Words answers{"no", "none", "nil", "absent", "negative"};
const Words other_ends{"but",        "however",    "although",   "though",      "except",     "while",
                       "whereas",    "after",      "before",     "between",     "during",     "following",
                       "despite",    "over",       "under",      "around",      "along",      "through",
                       "near",       "who",        "when",       "where",       "only",       "note",
                       "due",        "suggesting", "suggestive", "indicating",  "consistent", "compatible",
                       "confirming", "causing",    "adjacent",   "surrounding", "involving",  "not",
                       "no",         "without",    "normal",     "arrow",       "arrowhead",  "may",
                       "did",        "obtained",   "taken",      "performed",   "ct",         "mri"};

class Scopes {
  public:
    explicit Scopes(std::span<const Token> tokens) : tokens_(tokens), polarity_(tokens.size()) {}

    std::vector<Polarity> find() && {
        for (size_t i = 0; i < tokens_.size(); ++i) {
            if (const size_t length = leading_trigger(i)) deny_after(i, i + length);
            if (const size_t length = trailing_trigger(i)) deny_before(i, i + length);
        }
        return std::move(polarity_);
    }

  private:
    // Empty where punctuation comes between the token and the one before.
    std::string_view joined(size_t i) const {
        return i < tokens_.size() && tokens_[i].gap <= Gap::space ? tokens_[i].singular : std::string_view();
    }

    bool ends_phrase(size_t i) const {
        const std::string& word = tokens_[i].singular;
        if (tokens_[i].gap == Gap::hyphen) return false;
        return is_stop_word(tokens_[i].word) || other_ends.contains(word) ||
               showing.contains(tokens_[i].stem) || observed.contains(word) || linking.contains(word) ||
               is_contracted_not(word);
    }

    // Whether a noun phrase that has reached the token before cannot take in this one. A noun is seldom
    // followed by an article, and a plural seldom qualifies another noun, so either is a verb or the phrase's
    // last word.
    bool breaks_phrase(size_t i) const {
        if (tokens_[i].gap == Gap::hyphen) return false;
        const Token& before = tokens_[i - 1];
        const std::string_view next = joined(i + 1);
        return next == "a" || next == "an" || next == "the" ||
               (before.word.ends_with('s') && !before.singular.ends_with('s')) ||
               (techniques.contains(before.singular) && before.singular != "enhancement" &&
                !techniques.contains(tokens_[i].singular) && !tokens_[i].singular.ends_with("ion") &&
                tokens_[i].stem != "enhanc" && tokens_[i].stem != "leak");
    }

    bool is_seeing(size_t i) const {
        return !joined(i).empty() &&
               (showing.contains(tokens_[i].stem) || finding.contains(tokens_[i].stem)) &&
               !observed.contains(joined(i));
    }

    bool is_label(size_t i) const {
        static const Words numbered{"case",  "patient", "sample", "specimen", "subject", "animal",
                                    "tooth", "lane",    "clone",  "strain",   "isolate"};
        const Token& token = tokens_[i];
        return is_number(token.word) ||
               (i > 1 && numbered.contains(tokens_[i - 2].singular) && tokens_[i - 1].gap == Gap::space &&
                (token.capitals || std::ranges::any_of(token.word, is_digit)));
    }

    size_t leading_trigger(size_t i) const {
        const std::string& word = tokens_[i].word;
        const std::string_view before = i > 0 ? std::string_view(tokens_[i - 1].word) : "";
        const std::string_view next = joined(i + 1);
        if (next.empty() || tokens_[i + 1].gap == Gap::hyphen) return 0;
        // In capitals, "NO" is nitric oxide.
        if (word == "no" && tokens_[i].capitals && !tokens_[i + 1].capitals) return 0;
        if (word == "no" && next == "longer") return is_seeing(i + 2) ? 3 : 0;
        // Before a label it is short for "number": "case no 3", "sample no B12".
        if (word == "no") return is_label(i + 1) ? 0 : 1;
        if (word == "without")
            return before == "or" || (before == "and" && i > 1 && tokens_[i - 2].word == "with") ? 0 : 1;
        if (word == "neither") return 1;
        if ((word == "not" || word == "never" || is_contracted_not(word)) && is_seeing(i + 1)) return 2;
        if ((word == "not" || is_contracted_not(word)) && next == "any") return 1;
        if ((tokens_[i].stem == "fail" || word == "unable") && next == "to" && is_seeing(i + 2)) return 3;
        if ((word == "free" || word == "devoid") && next == "of") return 2;
        if ((word == "excluded" || word == "excludes") && !linking.contains(before) && before != "we" &&
            before != "not")
            return 1;
        if (word == "negative" && next == "for") return 2;
        if ((word == "ruled" || word == "rules") && next == "out" && before != "not" &&
            !linking.contains(before))
            return 2;
        // "Congenital absence of the kidney" is about the kidney.
        if (word == "absence" && next == "of" && joined(i + 2) != "the" && before != "congenital") return 2;
        return 0;
    }

    // The answer of a report's line: "Abscess: none."
    bool is_answer(size_t i) const {
        return tokens_[i].gap == Gap::clause && answers.contains(tokens_[i].word) && !tokens_[i].capitals &&
               (i + 1 == tokens_.size() ||
                (tokens_[i + 1].gap >= Gap::comma && !is_number(tokens_[i + 1].word)) ||
                observed.contains(joined(i + 1)));
    }

    size_t trailing_trigger(size_t i) const {
        if (i == 0 || tokens_[i].gap == Gap::sentence) return 0;
        if (is_answer(i)) return 1;
        const std::string& word = tokens_[i].word;
        const std::string& before = tokens_[i - 1].word;
        // "Cannot be excluded" leaves it open, and so does "should be ruled out".
        if (word == "be" || before == "not" || linking.contains(before) || is_contracted_not(before))
            return 0;
        size_t at = i;
        if (linking.contains(word) && !joined(i).empty()) {
            at += joined(i + 1) == "been" ? 2 : 1;
            if (joined(at) == "excluded" || joined(at) == "absent") return at + 1 - i;
            if (joined(at) == "ruled" && joined(at + 1) == "out") return at + 2 - i;
            if (joined(at).empty()) return 0;
        }
        if (tokens_[at].word == "no" && joined(at + 1) == "longer")
            ++at;
        else if (tokens_[at].word != "not" && tokens_[at].word != "never" &&
                 !is_contracted_not(tokens_[at].word))
            return 0;
        if (++at; joined(at) == "be" || joined(at) == "been") ++at;
        return observed.contains(joined(at)) ? at + 1 - i : 0;
    }

    size_t skip_evidence(size_t first) const {
        for (size_t i = first; i < first + 3 && !joined(i).empty() && !is_stop_word(joined(i)); ++i) {
            if (evidence.contains(joined(i)) && (joined(i + 1) == "of" || joined(i + 1) == "for"))
                return i + 2;
        }
        return first;
    }

    size_t phrase_end(size_t first) const {
        size_t last = first;
        while (last < std::min(tokens_.size(), first + longest_phrase) && !ends_phrase(last) &&
               (last == first || (tokens_[last].gap <= Gap::space && !breaks_phrase(last)))) {
            ++last;
        }
        return last;
    }

    void deny_after(size_t trigger, size_t after) {
        size_t first = skip_evidence(after);
        while (joined(first) == "a" || joined(first) == "an" || joined(first) == "any") ++first;
        if (joined(first).empty() || false_alarms.contains(joined(first)) ||
            false_alarms.contains(joined(first + 1)))
            return;
        size_t last = phrase_end(first);
        if (last == first) return;
        // Commas carry a denial only through a list that ends in "or".
        for (size_t end = last; end + 1 < tokens_.size() && tokens_[end].gap <= Gap::comma;) {
            const bool is_or = tokens_[end].word == "or" || tokens_[end].word == "nor";
            if (!is_or && tokens_[end].gap != Gap::comma) break;
            const size_t item = is_or ? end + 1 : end;
            end = phrase_end(item);
            if (end == item || end > first + 5 * longest_phrase) break;
            if (is_or) last = end;
        }
        mark(trigger, first, Polarity::trigger);
        mark(first, last, Polarity::denied);
    }

    void deny_before(size_t trigger, size_t after) {
        size_t first = trigger;
        while (first > 0 && trigger - first < longest_phrase &&
               (first == trigger || tokens_[first].gap <= Gap::space) && !ends_phrase(first - 1)) {
            --first;
        }
        // After a preposition the phrase is a place, not the subject: "flow in the artery is not seen".
        size_t opener = first;
        if (opener > 0 && tokens_[opener].gap <= Gap::space &&
            (tokens_[opener - 1].word == "the" || tokens_[opener - 1].word == "a" ||
             tokens_[opener - 1].word == "an"))
            --opener;
        const bool is_subject = tokens_[opener].gap > Gap::space || opener == 0 ||
                                tokens_[opener - 1].word == "and" || tokens_[opener - 1].word == "but" ||
                                tokens_[opener - 1].word == "that";
        if (first == trigger || !is_subject) return;
        mark(first, trigger, Polarity::denied);
        mark(trigger, after, Polarity::trigger);
    }

    void mark(size_t first, size_t last, Polarity polarity) {
        std::fill(polarity_.begin() + first, polarity_.begin() + last, polarity);
    }

    std::span<const Token> tokens_;
    std::vector<Polarity> polarity_;
};

}  // namespace

std::vector<Polarity> find_polarity(std::span<const Token> tokens) {
    return Scopes(tokens).find();
}

}  // namespace fovea
