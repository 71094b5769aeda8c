#include "fovea/pointer_cues.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "fovea/tokens.h"

namespace fovea {
namespace {

using Build = PointerCue::Build;
using Gap = Token::Gap;

/// `list` has a space before and after each word.
bool is_among(const std::string& word, std::string_view list) {
    return list.find(' ' + word + ' ') != std::string_view::npos;
}

constexpr std::string_view showing_verbs =
    " show shows showed showing shown reveal reveals revealed revealing demonstrate demonstrates "
    "demonstrated demonstrating depict depicts depicted depicting indicate indicates indicated indicating "
    "denote denotes denoted denoting mark marks marked marking point points pointed pointing highlight "
    "highlights highlighted highlighting identify identifies identified identifying illustrate illustrates "
    "illustrating display displays displayed displaying exhibit exhibits exhibiting represent represents "
    "representing delineate delineates delineating outline outlines outlined outlining confirm confirms "
    "confirmed confirming note noted noting notice see seen observe observed visible visualized visualised "
    "detected found present labeled labelled ";
constexpr std::string_view fillers =
    " a an the and or but also with as by to at of on in out toward towards is are was were be been can "
    "there that which it this these well clearly here please ";

std::string colour_of(const std::string& word) {
    if (word == "gray") return "grey";
    if (is_among(word, " cyan turquoise ")) return "blue";
    if (is_among(word, " pink magenta violet ")) return "purple";
    return is_among(word, " white black grey red orange yellow green blue purple ") ? word : "";
}

Build build_of(const std::string& word) {
    static constexpr std::array<std::string_view, 8> words{"",
                                                           " thin narrow fine slim ",
                                                           " thick wide broad bold block fat ",
                                                           " small smaller short shorter ",
                                                           " large larger long longer big ",
                                                           " open hollow empty outlined unfilled ",
                                                           " solid filled closed ",
                                                           " dashed dotted broken interrupted "};
    const auto* found =
        std::ranges::find_if(words, [&](std::string_view list) { return is_among(word, list); });
    return found == words.end() ? Build::unstated : Build(found - words.begin());
}

int number_of(const std::string& word) {
    static constexpr std::array<std::string_view, 6> words{" one single ", " two both 2 ", " three 3 ",
                                                           " four 4 ",     " five 5 ",     " six 6 "};
    const auto* found =
        std::ranges::find_if(words, [&](std::string_view list) { return is_among(word, list); });
    return found == words.end() ? 0 : int(found - words.begin()) + 1;
}

/// A cue, and the tokens from `first` up to `end` that name it.
struct Mention {
    PointerCue cue;
    int first = 0, end = 0;
    std::string second_colour;  ///< "black and white arrows"
};

class CueReader {
  public:
    explicit CueReader(std::string_view text) : text_(text), words_(tokenize(text)) { add_asterisk_signs(); }

    std::vector<PointerCue> read() {
        for (int i = 0; i < size(); ++i) {
            if (std::optional<Mention> mention = mention_at(i)) {
                read_modifiers(*mention);
                mentions_.push_back(*mention);
                i = mention->end - 1;
            }
        }
        std::vector<PointerCue> cues;
        for (size_t i = 0; i < mentions_.size(); ++i) {
            cues.push_back(mentions_[i].cue);
            cues.back().phrase = phrase_of(i, cues);
            mentions_[i].cue.phrase = cues.back().phrase;
            if (mentions_[i].second_colour.empty()) continue;
            cues.push_back(cues.back());
            cues.back().colour = mentions_[i].second_colour;
        }
        return cues;
    }

  private:
    int size() const { return int(words_.size()); }
    const std::string& word(int i) const {
        static const std::string none;
        return i >= 0 && i < size() ? words_[i].word : none;
    }
    Gap gap(int i) const { return i > 0 && i < size() ? words_[i].gap : Gap::sentence; }
    /// The text between a token and the one before it.
    std::string_view before(int i) const {
        const size_t from = i > 0 ? words_[i - 1].end : 0, to = i < size() ? words_[i].begin : text_.size();
        return text_.substr(from, std::max(from, to) - from);
    }
    bool opens(int i) const { return before(i).find_first_of("([") != std::string_view::npos; }
    bool closes(int i) const { return before(i).find_first_of(")]") != std::string_view::npos; }

    /// The tokeniser drops punctuation, so "(*)" is put back as a word. "T2*" and "*p < 0.05" are not.
    void add_asterisk_signs() {
        std::vector<Token> all;
        for (int i = 0; i <= size(); ++i) {
            const std::string_view between = before(i);
            for (const std::string_view sign : {"*", "∗", "★", "☆", "✱", "⁎"}) {
                const size_t at = between.find(sign);
                if (at == std::string_view::npos || (at == 0 && i > 0) || word(i) == "p" ||
                    between.size() > 12)
                    continue;
                const bool bracketed = between.find_first_of("([") < at;
                if (!bracketed && between.find_first_of(":=", at) == std::string_view::npos &&
                    !is_among(word(i), showing_verbs))
                    continue;
                const auto begin = std::uint32_t(between.data() + at - text_.data());
                all.push_back({.word = "asterisk",
                               .begin = begin,
                               .end = std::uint32_t(begin + sign.size()),
                               .gap = bracketed ? Gap::bracket : Gap::clause});
                break;
            }
            if (i < size()) all.push_back(words_[i]);
        }
        words_ = std::move(all);
    }

    std::optional<Mention> mention_at(int i) const {
        Mention mention{.first = i, .end = i + 1};
        const std::string& name = word(i);
        if (is_among(name, " arrow arrows arrowed ")) {
            if (is_among(word(i + 1), " head heads ") && gap(i + 1) <= Gap::space) {
                mention.cue.kind = PointerKind::arrowhead;
                ++mention.end;
            }
        } else if (is_among(name, " arrowhead arrowheads ")) {
            mention.cue.kind = PointerKind::arrowhead;
        } else if (is_among(name, " asterisk asterisks asterix asterick astrix ")) {
            mention.cue.kind = PointerKind::asterisk;
        } else if (is_among(name, " star stars triangle triangles ")) {
            // Anatomy has stars and triangles too: "star-shaped scar", "Calot's triangle".
            const bool modified = !colour_of(word(i - 1)).empty();
            if (!modified && !(opens(i) && closes(i + 1)) &&
                !is_among(word(i + 1), " indicates indicate marks mark denotes denote "))
                return std::nullopt;
            mention.cue.kind = name[0] == 's' ? PointerKind::asterisk : PointerKind::arrowhead;
        } else {
            return std::nullopt;
        }
        if (word(mention.end - 1).ends_with('s') || name == "arrowed")
            mention.cue.count = PointerCue::several;
        return mention;
    }

    void read_modifiers(Mention& mention) const {
        PointerCue& cue = mention.cue;
        const int floor = mentions_.empty() ? 0 : mentions_.back().end;
        for (int i = mention.first - 1; i >= floor && gap(i + 1) <= Gap::space; --i) {
            if (const std::string colour = colour_of(word(i)); !colour.empty()) {
                if (!cue.colour.empty()) mention.second_colour = cue.colour;
                cue.colour = colour;
            } else if (const Build build = build_of(word(i)); build != Build::unstated) {
                cue.build = build;
            } else if (const int number = number_of(word(i));
                       number > 0 && (number > 1) == (cue.count != 1)) {
                cue.count = number;
            } else if (is_among(word(i), " curved curvilinear bent ")) {
                if (cue.kind == PointerKind::arrow) cue.kind = PointerKind::curved_arrow;
            } else if (word(i) == "and" && !cue.colour.empty() && !colour_of(word(i - 1)).empty()) {
                continue;
            } else if (!is_among(word(i),
                                 " straight double light dark upper lower top bottom vertical horizontal ")) {
                break;
            }
            mention.first = i;
        }
    }

    /// The first token of the bracket that holds token `i`, if one does and it opened just before.
    std::optional<int> bracket_start(int i) const {
        for (int first = i; first >= 0 && first > i - 8; --first) {
            if (opens(first)) return first;
            if (closes(first) || gap(first) == Gap::sentence) break;
        }
        return std::nullopt;
    }

    bool is_filler(int i) const { return is_among(word(i), fillers) && gap(i + 1) != Gap::hyphen; }
    bool is_verb(int i) const {
        // "Marked thickening" is no verb.
        return is_among(word(i), showing_verbs) &&
               (word(i) != "marked" || is_among(word(i + 1), " by with "));
    }

    std::string written(int first, int end) const {
        while (first < end && is_filler(first)) ++first;
        while (first < end && is_filler(end - 1)) --end;
        if (first >= end) return "";
        std::string phrase(text_.substr(words_[first].begin, words_[end - 1].end - words_[first].begin));
        if (std::ranges::count(phrase, '(') > std::ranges::count(phrase, ')')) phrase += ')';
        return phrase;
    }

    static constexpr int longest_phrase = 16;

    /// The noun phrase that ends before token `end`, and starts at `floor` or later.
    std::string phrase_before(int end, int floor) const {
        while (end > floor && (is_filler(end - 1) || is_verb(end - 1)) && gap(end - 1) != Gap::sentence)
            --end;
        int first = end;
        while (first > floor && end - first < longest_phrase && !is_verb(first - 1)) {
            if (is_among(word(first - 1), " is are was were while whereas but ")) break;
            if (is_among(word(first - 1), " and with ") && is_among(word(first), " a an the ")) break;
            --first;
            if (gap(first) >= Gap::clause ||
                (gap(first) == Gap::comma && !is_among(word(first), " which with ")))
                break;
        }
        return written(first, end);
    }

    /// The one that starts at `first`, after any verb, and ends by `ceiling`.
    std::string phrase_after(int first, int ceiling) const {
        const auto goes_on = [&](int i) { return i < ceiling && gap(i) != Gap::sentence; };
        while (goes_on(first) && (is_filler(first) || is_verb(first))) ++first;
        if (!goes_on(first)) return "";
        int end = first + 1;
        while (goes_on(end) && end - first < longest_phrase && gap(end) != Gap::clause && !is_verb(end) &&
               !(gap(end) == Gap::comma && (end - first > 2 || is_filler(end) || end + 1 >= ceiling)) &&
               !(closes(end) && bracket_start(first)))
            ++end;
        return written(first, end);
    }

    std::string phrase_of(size_t index, const std::vector<PointerCue>& earlier) const {
        const Mention& mention = mentions_[index];
        const int floor = index > 0 ? mentions_[index - 1].end : 0;
        const int ceiling = index + 1 < mentions_.size() ? mentions_[index + 1].first : size();
        const int next = mention.end;
        const bool leads = (is_verb(next) && gap(next) != Gap::sentence &&
                            (!closes(next) || gap(mention.first) == Gap::sentence)) ||
                           (is_among(word(next), " is are ") && is_verb(next + 1) && !closes(next)) ||
                           (before(next).find_first_of(":=") != std::string_view::npos && !closes(next));
        if (leads) return phrase_after(next, ceiling);
        const std::optional<int> bracket = bracket_start(mention.first);
        // "(arrow and arrowhead)" marks one thing twice.
        if (bracket && *bracket < floor && written(floor, mention.first).empty())
            return earlier[earlier.size() - 2].phrase;
        const int end = bracket && *bracket >= floor ? *bracket : mention.first;
        const bool follows_verb =
            end > 0 && is_verb(end - 1) && is_among(word(next), " a an the ") && gap(next) != Gap::sentence;
        std::string phrase =
            follows_verb || (!bracket && gap(end) >= Gap::clause) ? "" : phrase_before(end, floor);
        return phrase.empty() ? phrase_after(next, ceiling) : phrase;
    }

    std::string_view text_;
    std::vector<Token> words_;
    std::vector<Mention> mentions_;
};

/// How well a cue describes a pointer. `typical` is the geometric mean of the figure's pointers.
float fit(const PointerCue& cue, const Pointer& pointer, const PointerLook& look,
          const PointerLook& typical) {
    if ((cue.kind == PointerKind::asterisk) != (pointer.kind == PointerKind::asterisk)) return -100;
    float score = cue.kind == pointer.kind ? 0 : -2;
    if (!cue.colour.empty()) score += cue.colour == pointer.colour ? 1 : -3;
    const auto excess = [](float value, float usual) {
        const float ratio = std::log((value + 1) / (usual + 1));
        return std::abs(ratio) < 0.08F ? 0.F : std::copysign(0.7F, ratio);
    };
    const float thicker = excess(look.thickness, typical.thickness),
                longer = excess(look.length, typical.length);
    const float hollow = look.hollow ? 0.7F : -0.7F, dashed = look.dashed ? 0.7F : -0.7F;
    const std::array by_build{0.F,   -thicker, thicker, -longer, longer, hollow, std::min(-hollow, -dashed),
                              dashed};
    return score + by_build.at(size_t(cue.build));
}

}  // namespace

std::vector<PointerCue> find_pointer_cues(std::string_view text) {
    return CueReader(text).read();
}

std::vector<PointerCue> find_pointer_cues(const Figure& figure) {
    std::vector<PointerCue> cues = find_pointer_cues(figure.caption);
    if (!cues.empty()) return cues;
    for (const std::string& mention : figure.mentions)
        std::ranges::move(find_pointer_cues(mention), std::back_inserter(cues));
    return cues;
}

void link_pointer_cues(std::span<const PointerCue> cues, std::span<const PointerLook> looks,
                       std::span<Pointer> pointers) {
    PointerLook typical;
    for (const PointerLook& look : looks) {
        typical.length += std::log1p(look.length) / looks.size();
        typical.thickness += std::log1p(look.thickness) / looks.size();
    }
    typical = {std::expm1(typical.length), std::expm1(typical.thickness)};
    for (size_t i = 0; i < pointers.size(); ++i) {
        Pointer& pointer = pointers[i];
        // A wrong kind or a wrong colour may be our mistake or the author's; both together are not.
        float best = -4.2F;
        for (const PointerCue& cue : cues) best = std::max(best, fit(cue, pointer, looks[i], typical));
        std::vector<std::string_view> phrases;
        constexpr size_t most_phrases = 4;
        for (const PointerCue& cue : cues) {
            if (!cue.phrase.empty() && fit(cue, pointer, looks[i], typical) == best &&
                phrases.size() < most_phrases && std::ranges::find(phrases, cue.phrase) == phrases.end())
                phrases.emplace_back(cue.phrase);
        }
        pointer.phrase.clear();
        for (const std::string_view phrase : phrases)
            (pointer.phrase += pointer.phrase.empty() ? "" : "; ") += phrase;
    }
}

}  // namespace fovea
