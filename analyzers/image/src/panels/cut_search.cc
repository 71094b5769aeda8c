#include "panels/cut_search.h"

#include <algorithm>
#include <numeric>
#include <queue>
#include <set>

#include "embedded/panels_trees.h"
#include "panels/panels.h"

namespace fovea {
namespace {

using Key = std::array<int, 4>;

Key key_of(cv::Rect box) {
    return {box.x, box.y, box.width, box.height};
}

float log_of(float probability) {
    return std::log(probability + 1e-4F);
}

/// Chosen by cross-validation. Every term of the score is negative, which would favour too few panels.
constexpr float panel_reward = 1.8F;
/// Cutting up a single picture does more harm than leaving two together.
constexpr float whole_reward = 1.3F;

/// Dynamic programming over the pieces and their numbers of panels.
/// score = sum over cuts of log P(cut) + sum over panels of (log P(panel) + log(1 - P(best cut)) +
/// panel_reward).
class Partitions {
  public:
    Partitions(const std::vector<Piece>& pieces, const PanelModels& models)
        : pieces_(pieces), ways_(pieces.size()) {
        std::map<Key, size_t> indexes;
        for (size_t i = 0; i < pieces.size(); ++i) indexes[key_of(pieces[i].box)] = i;
        std::vector<size_t> order(pieces.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](size_t i) { return pieces[i].box.area(); });
        for (const size_t i : order) {
            const Piece& piece = pieces[i];
            const float best_cut = piece.chances.empty() ? 0 : std::ranges::max(piece.chances);
            ways_[i] = {{},
                        {.score = log_of(models.panel.probability(piece.survey.as_panel)) +
                                  log_of(1 - best_cut) + panel_reward}};
            for (size_t c = 0; c < piece.chances.size(); ++c) {
                const Cut& cut = piece.survey.cuts[c];
                const auto first = indexes.find(key_of(cut.first)), second = indexes.find(key_of(cut.second));
                if (first != indexes.end() && second != indexes.end())
                    combine(i, first->second, second->second, log_of(piece.chances[c]));
            }
        }
    }

    int best_count(int expected, float bonus) const {
        const auto score = [&](int count) {
            return ways_[0][count].score + (count == expected ? bonus : 0) + (count == 1 ? whole_reward : 0);
        };
        int best = 1;
        for (int count = 2; count < std::ssize(ways_[0]); ++count) {
            if (score(count) > score(best)) best = count;
        }
        return best;
    }

    void collect(size_t piece, int count, std::vector<cv::Rect>& panels) const {
        if (count == 1) return panels.push_back(pieces_[piece].box);
        const Way& way = ways_[piece][count];
        collect(way.first, way.first_count, panels);
        collect(way.second, count - way.first_count, panels);
    }

  private:
    struct Way {
        float score = -INFINITY;
        size_t first = 0, second = 0;
        int first_count = 0;
    };

    void combine(size_t piece, size_t first, size_t second, float cut_score) {
        std::vector<Way>& ways = ways_[piece];
        for (int a = 1; a < std::ssize(ways_[first]); ++a) {
            for (int b = 1; b < std::ssize(ways_[second]) && a + b <= most_panels; ++b) {
                if (a + b >= std::ssize(ways)) ways.resize(a + b + 1);
                const float score = cut_score + ways_[first][a].score + ways_[second][b].score;
                if (score > ways[a + b].score) ways[a + b] = {score, first, second, a};
            }
        }
    }

    const std::vector<Piece>& pieces_;
    std::vector<std::vector<Way>> ways_;  ///< By piece, and by number of panels.
};

}  // namespace

PanelModels PanelModels::parse(std::string_view bytes) {
    ByteReader reader(bytes);
    PanelModels models{BoostedTrees(reader), BoostedTrees(reader)};
    reader.expect_end();
    return models;
}

const PanelModels& PanelModels::shipped() {
    static const PanelModels models = parse(embedded::panels_trees());
    return models;
}

std::string_view PanelModels::shipped_digest() {
    return embedded::panels_trees_digest();
}

std::vector<float> PanelModels::cut_probabilities(const Survey& survey) const {
    std::vector<float> chances;
    chances.reserve(survey.of_cuts.size());
    for (const Features& features : survey.of_cuts) chances.push_back(cut.probability(features));
    return chances;
}

std::vector<Piece> explore_cuts(LayoutEvidence& evidence, const CutJudge& judge) {
    constexpr size_t most_pieces = 100, most_ways = 4;
    constexpr float least_priority = 0.02F;
    std::vector<Piece> pieces;
    std::set<Key> reached;
    // Of equal priorities the later comes first, so that a cut's sides are finished before its rivals begin.
    std::priority_queue<std::tuple<float, int, Key>> waiting;
    int pushed = 0;
    waiting.emplace(1, pushed, key_of(evidence.content()));
    while (!waiting.empty() && pieces.size() < most_pieces) {
        const auto [priority, turn, key] = waiting.top();
        waiting.pop();
        if (!reached.insert(key).second) continue;
        const cv::Rect box(key[0], key[1], key[2], key[3]);
        Piece& piece = pieces.emplace_back(Piece{box, evidence.survey(box)});
        piece.chances = judge(box, piece.survey);
        std::vector<size_t> order(piece.chances.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater{}, [&](size_t i) { return piece.chances[i]; });
        for (size_t rank = 0; rank < std::min(most_ways, order.size()); ++rank) {
            const float next = priority * std::min(1.F, 2 * piece.chances[order[rank]]) /
                               static_cast<float>(1 + rank * rank);
            if (next < least_priority) break;
            const Cut& cut = piece.survey.cuts[order[rank]];
            for (const cv::Rect& side : {cut.first, cut.second})
                waiting.emplace(next, ++pushed, key_of(side));
        }
    }
    return pieces;
}

std::vector<cv::Rect> best_partition(const std::vector<Piece>& pieces, const PanelModels& models,
                                     int expected, float bonus) {
    const Partitions partitions(pieces, models);
    std::vector<cv::Rect> panels;
    partitions.collect(0, partitions.best_count(expected, bonus), panels);
    return panels;
}

}  // namespace fovea
