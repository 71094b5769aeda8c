#include "words/read_words.h"

#include <algorithm>
#include <map>

#include "fovea/plain_text.h"
#include "words/tesseract.h"

namespace fovea {
namespace {

/// The sum of length / height + 1 over the words that Tesseract reads in one figure.
constexpr float tesseract_budget = 40;
/// The skimmer's confidence above which Tesseract is not asked, and above which its word needs no support.
constexpr float certain = 0.995F, trusted = 0.75F;

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; });
}

/// Whether it has a Latin letter, and more than that. The rest are numbers and single letters.
bool stands_alone(std::string_view text) {
    return std::ranges::any_of(text, is_letter) && (name_key(text).size() > 1 || !is_ascii(text));
}

/// Without the punctuation at its ends, but with the brackets of "poly(A)".
std::string bare(std::string_view text) {
    for (const std::string_view mark : {"‘", "’", "“", "”", "—", "«", "»", "°", "±", "®", "©", "™"}) {
        if (text.starts_with(mark)) text.remove_prefix(mark.size());
        if (text.ends_with(mark)) text.remove_suffix(mark.size());
    }
    constexpr std::string_view marks = " !\"#$&'()*,-./:;<=>?@[\\]^_`{|}~";
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(marks)));
    size_t end = text.find_last_not_of(marks) + 1;
    if (end < text.size() && text[end] == ')' && text.substr(0, end).find('(') != std::string_view::npos)
        ++end;
    return std::string(text.substr(0, end));
}

/// The article's word that differs from a doubtful one in a single glyph, where the skimmer found that glyph
/// plausible too. A digit never becomes another, since IL-6 is not IL-8.
std::optional<std::string> mended(SkimmedWord word, const ArticleWords& article) {
    if (word.glyphs.size() < 3) return {};
    for (Glyph& glyph : word.glyphs) {
        const GlyphGuess first = glyph.guesses[0];
        for (const GlyphGuess& other : std::span(glyph.guesses).subspan(1)) {
            if (other.probability < 0.05F || (is_digit(first.text[0]) && is_digit(other.text[0]))) continue;
            glyph.guesses[0] = other;
            if (std::string text = bare(word.text()); other.text != " " && article.has(text)) return text;
        }
        glyph.guesses[0] = first;
    }
    return {};
}

/// Sans-serif type has one shape for I and l. Its neighbours tell which is meant.
std::string with_likely_case(std::string text) {
    const auto count = [&](auto is) {
        return std::ranges::count_if(text, [&](char c) { return c != 'I' && c != 'l' && is(c); });
    };
    if (count(is_lower) == 0 && count(is_upper) >= 2 && !text.ends_with("Cl"))
        std::ranges::replace(text, 'l', 'I');
    for (size_t i = 1; i + 1 < text.size(); ++i) {
        if (text[i] == 'I' && is_lower(text[i - 1]) && is_lower(text[i + 1])) text[i] = 'l';
    }
    return text;
}

/// A skimmed word on its way to a verdict.
struct Candidate {
    const SkimmedWord* skimmed;
    size_t line;
    std::string text;
    float confidence;
    bool in_article = false;
    std::vector<RecognisedWord> second_reading;

    /// A short word is more easily made of marks that are no text.
    bool is_trusted() const {
        const size_t length = name_key(text).size();
        if (in_article) return confidence >= (length > 3 ? 0.2F : length == 3 ? 0.5F : 0.7F);
        return confidence >= (length > 2 ? trusted : 0.93F);
    }
    /// What a second reading is likely to gain. Long words are the ones that people search for.
    float worth_of_rereading() const {
        const auto letters = static_cast<float>(std::ranges::count_if(text, is_letter));
        if (in_article || confidence >= certain || letters < 2 || text.size() < 3 || !is_ascii(text))
            return 0;
        float mean = 0;
        for (const Glyph& glyph : skimmed->glyphs) mean += glyph.probability() / skimmed->glyphs.size();
        return mean < 0.6F ? 0 : std::min(letters, 6.F) * mean * mean * std::min(1.02F - confidence, 0.25F);
    }
};

Candidate candidate_of(const SkimmedWord& word, size_t line, const ArticleWords& article) {
    Candidate candidate{&word, line, bare(word.text()), word.confidence()};
    if (!stands_alone(candidate.text)) return candidate;
    if (!article.has(candidate.text))
        candidate.text = mended(word, article).value_or(with_likely_case(candidate.text));
    candidate.in_article = article.has(candidate.text);
    return candidate;
}

/// Words that were skimmed alike are read once.
void reread_doubtful(const cv::Mat1b& grey, const std::vector<LineToRead>& lines,
                     std::vector<Candidate>& candidates) {
    std::vector<std::pair<float, Candidate*>> queue;
    for (Candidate& candidate : candidates) {
        const float worth = lines[candidate.line].guarded ? 0 : candidate.worth_of_rereading();
        if (worth > 0) queue.emplace_back(-worth, &candidate);
    }
    std::ranges::stable_sort(queue, {}, [](const auto& entry) { return entry.first; });
    std::map<std::string, std::vector<RecognisedWord>> readings;
    float budget = tesseract_budget;
    for (const auto& [rank, candidate] : queue) {
        const LineFrame& frame = candidate->skimmed->frame;
        const float cost = frame.length / frame.height + 1;
        if (readings.contains(candidate->text) || cost > budget) continue;
        budget -= cost;
        std::vector<RecognisedWord>& reading = readings[candidate->text] = recognise_line(grey, frame);
        for (RecognisedWord& word : reading) word.text = with_likely_case(bare(word.text));
        std::erase_if(reading, [](const RecognisedWord& word) { return name_key(word.text).empty(); });
    }
    for (Candidate& candidate : candidates) {
        if (const auto found = readings.find(candidate.text); found != readings.end())
            candidate.second_reading = found->second;
    }
}

/// None, the skimmer's word, or Tesseract's words.
std::vector<RecognisedWord> verdict_on(const Candidate& candidate, const ArticleWords& article) {
    std::vector<RecognisedWord> second = candidate.second_reading;
    std::string joined;
    float confidence = second.empty() ? 0 : 1;
    for (const RecognisedWord& word : second) {
        joined += word.text;
        confidence = std::min(confidence, word.confidence);
    }
    if (!second.empty() && name_key(joined) == name_key(candidate.text)) {
        // The two are wrong almost independently.
        const float agreed = 1 - (1 - confidence) * (1 - candidate.confidence);
        if (agreed < 0.5F) return {};
        if (second.size() == 1 || confidence < 0.7F) return {{candidate.text, 0, 1, agreed}};
        for (RecognisedWord& word : second) word.confidence = agreed;
        return second;
    }
    const bool supported = second.size() == 1 && joined.size() > 3 && article.has(joined);
    if (supported || confidence >= std::max(0.7F, candidate.confidence - 0.1F)) return second;
    if (!candidate.is_trusted() || (confidence > 0.5F && candidate.confidence < 0.93F)) return {};
    return {{candidate.text, 0, 1, candidate.confidence}};
}

/// By panel, then downwards. Lines whose tops are level go from left to right.
void sort_for_reading(std::vector<LineToRead>& lines) {
    const auto box = [](const LineToRead& each) { return each.line.frame.box(); };
    std::ranges::stable_sort(lines, {},
                             [&](const LineToRead& each) { return std::pair(each.panel, box(each).y0); });
    for (auto first = lines.begin(); first != lines.end();) {
        const auto end = std::find_if(first, lines.end(), [&](const LineToRead& each) {
            return each.panel != first->panel || box(each).y0 > box(*first).y0 + first->line.frame.height / 2;
        });
        std::ranges::stable_sort(first, end, {}, [&](const LineToRead& each) { return box(each).x0; });
        first = end;
    }
}

}  // namespace

std::vector<Word> read_words(const cv::Mat1b& grey, std::vector<LineToRead> lines,
                             const ArticleWords& article) {
    sort_for_reading(lines);
    std::vector<Candidate> candidates;
    for (size_t i = 0; i < lines.size(); ++i) {
        for (const SkimmedWord& word : lines[i].line.words)
            candidates.push_back(candidate_of(word, i, article));
    }
    reread_doubtful(grey, lines, candidates);

    std::vector<Word> words;
    for (auto candidate = candidates.begin(); candidate != candidates.end();) {
        const size_t line = candidate->line;
        const int number = words.empty() ? 0 : words.back().line + 1;
        std::vector<Word> of_line;
        for (; candidate != candidates.end() && candidate->line == line; ++candidate) {
            const LineFrame& frame = candidate->skimmed->frame;
            for (auto& [text, from, to, confidence] : verdict_on(*candidate, article)) {
                if (text.empty() || (lines[line].guarded && !may_keep_guarded(text, article))) continue;
                of_line.push_back({std::move(text), frame.part(from * frame.length, to * frame.length).box(),
                                   confidence, lines[line].panel, number});
            }
        }
        if (std::ranges::any_of(of_line, stands_alone, &Word::text))
            words.insert(words.end(), of_line.begin(), of_line.end());
    }
    words.resize(std::min(words.size(), most_words));
    return words;
}

void add_typeset_words(std::vector<Word>& words, const std::vector<Word>& typeset, const PrivacyMap& map,
                       const ArticleWords& article) {
    if (typeset.empty()) return;
    int number = words.empty() ? 0 : words.back().line + 1;
    for (auto word = typeset.begin(); word != typeset.end() && words.size() < most_words; ++number) {
        std::vector<Word> line;
        Box box = word->box;
        for (const int given = word->line; word != typeset.end() && word->line == given; ++word) {
            box = hull(box, word->box);
            line.push_back({bare(word->text), word->box, 1, 0, number});
        }
        const bool is_guarded = map.guards(box, std::min(box.width(), box.height()));
        std::erase_if(line, [&](const Word& each) {
            return each.text.empty() || (is_guarded && !may_keep_guarded(each.text, article));
        });
        if (map.is_in_scan(box) || std::ranges::none_of(line, stands_alone, &Word::text)) continue;
        for (Word& each : line) each.panel = map.panel_of(box);
        words.insert(words.end(), line.begin(), line.end());
    }
    words.resize(std::min(words.size(), most_words));
    // By panel, then downwards.
    std::map<int, float> tops;
    for (const Word& word : words) tops.try_emplace(word.line, word.box.y0);
    std::ranges::stable_sort(words, {},
                             [&](const Word& word) { return std::pair(word.panel, tops[word.line]); });
    std::map<int, int> numbers;
    for (Word& word : words) word.line = numbers.try_emplace(word.line, numbers.size()).first->second;
}

}  // namespace fovea
