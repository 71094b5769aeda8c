#include "fovea/evaluation.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <random>

#include "fovea/error.h"
#include "fovea/plain_text.h"
#include "readers/line_reader.h"

namespace fovea {
namespace {

using Cells = std::vector<std::string_view>;

void read_rows(const std::filesystem::path& file, const std::function<void(const Cells&)>& take) {
    readers::read_lines(file, [&](readers::LineReader& lines) {
        while (lines.next()) {
            const Cells cells = split_list(lines.line(), " \t");
            if (!cells.empty() && !cells[0].starts_with('#')) take(cells);
        }
    });
}

void require_columns(const Cells& cells, size_t count, std::string_view layout) {
    if (cells.size() < count)
        throw Error(fmt::format("the line has {} columns; expected \"{}\"", cells.size(), layout));
}

template <class Number>
Number number_in(std::string_view cell, std::string_view meaning) {
    Number number = 0;
    const auto [end, failure] = std::from_chars(cell.data(), cell.data() + cell.size(), number);
    if (failure != std::errc() || end != cell.data() + cell.size() || std::isnan(number))
        throw Error(fmt::format("\"{}\" is not {}", cell, meaning));
    return number;
}

/// The sum of gain / log2(1 + rank) over the first `depth` (Järvelin and Kekäläinen 2002).
double discounted_gain(const std::vector<int>& gains, size_t depth) {
    double sum = 0;
    for (size_t i = 0; i < std::min(depth, gains.size()); ++i)
        sum += std::max(gains[i], 0) / std::log2(i + 2.0);
    return sum;
}

}  // namespace

Judgements read_judgements(const std::filesystem::path& qrels) {
    Judgements judgements;
    bool is_beir = false;
    read_rows(qrels, [&](const Cells& cells) {
        if (judgements.empty() && name_key(cells[0]) == "queryid" && cells.size() == 3) {
            is_beir = true;
            return;
        }
        require_columns(cells, is_beir ? 3 : 4, is_beir ? "query-id corpus-id score" : "TOPIC 0 ID GRADE");
        // Its ranks would pass for grades.
        if (cells.size() == 6 && cells[1] == "Q0" && cells[4].find('.') != std::string_view::npos)
            throw Error("the line is of a run; expected \"TOPIC 0 ID GRADE\"");
        const std::string_view id = cells[is_beir ? 1 : 2], grade = cells[is_beir ? 2 : 3];
        if (!judgements[std::string(cells[0])]
                 .emplace(id, number_in<int>(grade, "a whole-number grade"))
                 .second)
            throw Error(fmt::format("{} is judged twice for topic {}", id, cells[0]));
    });
    if (judgements.empty()) throw Error(qrels.string() + ": it holds no judgements");
    return judgements;
}

Run read_run(const std::filesystem::path& file) {
    // trec_eval 9 keeps scores in single precision, which decides what is a tie.
    std::map<std::string, std::unordered_map<std::string, float>> scores;
    read_rows(file, [&](const Cells& cells) {
        require_columns(cells, 6, "TOPIC Q0 ID RANK SCORE NAME");
        if (!scores[std::string(cells[0])].emplace(cells[2], number_in<double>(cells[4], "a score")).second)
            throw Error(fmt::format("{} is ranked twice for topic {}", cells[2], cells[0]));
    });
    Run run;
    for (const auto& [topic, of_topic] : scores) {
        std::vector<std::pair<float, std::string>> hits;
        for (const auto& [id, score] : of_topic) hits.emplace_back(score, id);
        std::ranges::sort(hits, std::greater());
        for (auto& hit : hits) run[topic].push_back(std::move(hit.second));
    }
    return run;
}

// With R relevant figures and N judged not to be, each relevant hit adds to
//   average precision:  (relevant hits so far / its rank) / R
//   bpref:              (1 - min(hits above it judged not relevant, R) / min(N, R)) / R
// the second being trec_eval's form of Buckley and Voorhees 2004.
Measures measure_ranking(std::span<const std::string> ranking, const Grades& grades) {
    std::vector<int> ideal, found;
    for (const auto& [id, grade] : grades) ideal.push_back(grade);
    std::ranges::sort(ideal, std::greater());
    const double relevant = std::ranges::count_if(ideal, [](int grade) { return grade > 0; });
    const double rejected = std::ranges::count(ideal, 0);
    Measures measures;
    if (relevant == 0) return measures;
    double relevant_above = 0, rejected_above = 0;
    for (const std::string& id : ranking) {
        const auto judged = grades.find(id);
        found.push_back(judged == grades.end() ? -1 : judged->second);
        if (found.back() == 0) ++rejected_above;
        if (found.back() <= 0) continue;
        measures.average_precision += ++relevant_above / found.size() / relevant;
        if (found.size() <= 10) measures.precision_at_10 = relevant_above / 10;
        if (relevant_above == 1) measures.reciprocal_rank = 1.0 / found.size();
        if (found.size() <= 100) measures.recall_at_100 = relevant_above / relevant;
        if (found.size() <= 1000) measures.recall_at_1000 = relevant_above / relevant;
        measures.bpref +=
            (1 - std::min(rejected_above, relevant) / std::clamp(rejected, 1.0, relevant)) / relevant;
    }
    measures.ndcg = discounted_gain(found, found.size()) / discounted_gain(ideal, ideal.size());
    measures.ndcg_at_10 = discounted_gain(found, 10) / discounted_gain(ideal, 10);
    return measures;
}

Evaluation evaluate(const Run& run, const Judgements& judgements) {
    Evaluation evaluation;
    for (const auto& [topic, grades] : judgements) {
        const auto ranking = run.find(topic);
        const Measures& measures = evaluation.topics[topic] =
            ranking == run.end() ? Measures() : measure_ranking(ranking->second, grades);
        for (const NamedMeasure& measure : all_measures)
            evaluation.mean.*measure.value += measures.*measure.value;
    }
    for (const NamedMeasure& measure : all_measures)
        evaluation.mean.*measure.value /= std::max<size_t>(judgements.size(), 1);
    return evaluation;
}

// Fisher's randomisation test, as Smucker, Allan and Carterette (2007) advise for retrieval: the share of
// the ways of flipping the differences' signs whose sum is as far from 0 as the one seen. All 2^n ways are
// tried for up to 17 topics, and 2^17 random ones, the first being the one seen, for more.
double paired_p_value(std::span<const double> differences) {
    constexpr size_t most_bits = 17;
    const bool is_exact = differences.size() <= most_bits;
    const std::uint64_t trials = std::uint64_t{1} << std::min(differences.size(), most_bits);
    const double seen = std::abs(std::accumulate(differences.begin(), differences.end(), 0.0));
    std::mt19937_64 random(1);
    std::uint64_t as_far = 1;
    for (std::uint64_t trial = 1; trial < trials; ++trial) {
        double sum = 0;
        std::uint64_t signs = trial;
        for (size_t i = 0; i < differences.size(); ++i, signs >>= 1) {
            if (!is_exact && i % 64 == 0) signs = random();
            sum += (1 - 2 * static_cast<int>(signs & 1)) * differences[i];
        }
        if (std::abs(sum) >= seen - 1e-12) ++as_far;
    }
    return static_cast<double>(as_far) / trials;
}

}  // namespace fovea
