#include <algorithm>
#include <limits>
#include <unordered_map>

#include "tokenizer/parts.h"

namespace fovea::tokenizer {
namespace {

class Pieces {
  public:
    Pieces() = default;
    explicit Pieces(const Settings& ids) {
        ids_.reserve(ids.size());
        for (const auto& [piece, id] : ids.items()) add(piece, id);
    }

    void add(const std::string& piece, std::int64_t id) { ids_[from_utf8(piece)] = id; }
    /// -1 if it is unknown.
    std::int64_t id(const Text& piece) const {
        const auto found = ids_.find(piece);
        return found == ids_.end() ? -1 : found->second;
    }

  private:
    std::unordered_map<Text, std::int64_t> ids_;
};

/// Takes the longest known piece from the front, again and again. A word with an unknown part is unknown.
struct WordPiece {
    Pieces pieces;
    Text prefix, unknown;
    size_t longest_word;

    void operator()(const Text& word, Ids& ids) const {
        const size_t before = ids.size();
        for (size_t start = 0, end = 0; start < word.size(); start = end) {
            std::int64_t id = -1;
            for (end = word.size(); end > start && word.size() <= longest_word; --end) {
                id = pieces.id((start > 0 ? prefix : Text()) + word.substr(start, end - start));
                if (id >= 0) break;
            }
            if (id < 0) {
                ids.resize(before);
                return ids.push_back(pieces.id(unknown));
            }
            ids.push_back(id);
        }
    }
};

/// Starts from single characters, and joins the neighbours whose merge is listed first until none is listed.
struct BytePairs {
    struct Merge {
        size_t rank = SIZE_MAX;
        std::int64_t joined = -1;
    };

    Pieces pieces;
    Text prefix, suffix, unknown;
    bool fuses_unknowns, looks_up_whole_words;
    std::unordered_map<std::int64_t, Merge> merges;

    static std::int64_t key(std::int64_t left, std::int64_t right) { return left << 32 | right; }

    Ids characters(const Text& word) const {
        Ids symbols;
        for (size_t i = 0; i < word.size(); ++i) {
            std::int64_t id =
                pieces.id((i > 0 ? prefix : Text()) + word[i] + (i + 1 == word.size() ? suffix : Text()));
            if (id < 0) {
                id = pieces.id(unknown);
                if (id < 0 || (fuses_unknowns && !symbols.empty() && symbols.back() == id)) continue;
            }
            symbols.push_back(id);
        }
        return symbols;
    }

    void operator()(const Text& word, Ids& ids) const {
        if (looks_up_whole_words && pieces.id(word) >= 0) return ids.push_back(pieces.id(word));
        Ids symbols = characters(word);
        const auto merge_at = [&](size_t i) {
            const auto found =
                i + 1 < symbols.size() ? merges.find(key(symbols[i], symbols[i + 1])) : merges.end();
            return found == merges.end() ? Merge() : found->second;
        };
        std::vector<Merge> possible(symbols.size());
        for (size_t i = 0; i < symbols.size(); ++i) possible[i] = merge_at(i);
        while (symbols.size() > 1) {
            const auto i = std::ranges::min_element(possible, {}, &Merge::rank) - possible.begin();
            if (possible[i].joined < 0) break;
            symbols[i] = possible[i].joined;
            symbols.erase(symbols.begin() + i + 1);
            possible.erase(possible.begin() + i + 1);
            possible[i] = merge_at(i);
            if (i > 0) possible[i - 1] = merge_at(i - 1);
        }
        ids.insert(ids.end(), symbols.begin(), symbols.end());
    }
};

/// Finds the pieces whose log probabilities have the largest sum, by Viterbi's algorithm.
struct Unigram {
    Pieces pieces;
    std::vector<double> scores;
    std::int64_t unknown = 0;
    double unknown_score = 0;
    size_t longest_piece = 1;

    void operator()(const Text& word, Ids& ids) const {
        struct Step {
            double score = -std::numeric_limits<double>::infinity();
            size_t start = 0;
            std::int64_t id = 0;
        };
        std::vector<Step> best(word.size() + 1);
        best[0].score = 0;
        for (size_t start = 0; start < word.size(); ++start) {
            for (size_t length = 1; length <= std::min(longest_piece, word.size() - start); ++length) {
                const std::int64_t id = pieces.id(word.substr(start, length));
                if (id < 0 && length > 1) continue;
                const double score = best[start].score + (id < 0 ? unknown_score : scores[id]);
                if (score > best[start + length].score)
                    best[start + length] = {score, start, id < 0 ? unknown : id};
            }
        }
        Ids backwards;
        for (size_t end = word.size(); end > 0; end = best[end].start) {
            if (backwards.empty() || best[end].id != unknown || backwards.back() != unknown)
                backwards.push_back(best[end].id);
        }
        ids.insert(ids.end(), backwards.rbegin(), backwards.rend());
    }
};

}  // namespace

WordModel make_word_piece(const Settings& section) {
    return WordPiece{Pieces(section.at("vocab")),
                     from_utf8(text_setting(section, "continuing_subword_prefix")),
                     from_utf8(text_setting(section, "unk_token")),
                     setting<size_t>(section, "max_input_chars_per_word", 100)};
}

WordModel make_byte_pairs(const Settings& section) {
    BytePairs model{Pieces(section.at("vocab")),
                    from_utf8(text_setting(section, "continuing_subword_prefix")),
                    from_utf8(text_setting(section, "end_of_word_suffix")),
                    from_utf8(text_setting(section, "unk_token")),
                    setting(section, "fuse_unk", false),
                    setting(section, "ignore_merges", false)};
    size_t rank = 0;
    for (const Settings& merge : section.at("merges")) {
        // Older files have "a b" for ["a", "b"].
        const std::string first = merge.is_string() ? merge : merge.at(0);
        const size_t space = merge.is_string() ? first.find(' ') : first.size();
        const Text left = from_utf8(first.substr(0, space));
        const Text right =
            from_utf8(merge.is_string() ? first.substr(space + 1) : merge.at(1).get<std::string>());
        model.merges[BytePairs::key(model.pieces.id(left), model.pieces.id(right))] = {
            rank++, model.pieces.id(left + right.substr(model.prefix.size()))};
    }
    return model;
}

WordModel make_unigram(const Settings& section) {
    constexpr double unknown_penalty = 10;
    Unigram model{.unknown = setting<std::int64_t>(section, "unk_id", 0)};
    for (const Settings& entry : section.at("vocab")) {
        const std::string piece = entry.at(0);
        model.pieces.add(piece, static_cast<std::int64_t>(model.scores.size()));
        model.scores.push_back(entry.at(1));
        model.unknown_score = std::min(model.unknown_score, model.scores.back() - unknown_penalty);
        model.longest_piece = std::max(model.longest_piece, from_utf8(piece).size());
    }
    return model;
}

}  // namespace fovea::tokenizer
