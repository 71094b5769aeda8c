#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace fovea {

/// The grade of each judged figure of a topic: 1 or more is relevant, 0 is not, and less is unjudged.
using Grades = std::unordered_map<std::string, int>;
using Judgements = std::map<std::string, Grades>;
/// The figure ids of each topic, best first.
using Run = std::map<std::string, std::vector<std::string>>;

/// These read trec_eval's formats, ignoring any further columns, and throw Error naming the file, the line
/// and the cause. Judgements may also be BEIR's, with a header and three columns.
Judgements read_judgements(const std::filesystem::path& qrels);
/// Like trec_eval it ignores the ranks: the order is by falling score, then by falling id.
Run read_run(const std::filesystem::path& run);

struct Measures {
    double average_precision = 0, precision_at_10 = 0, ndcg = 0, ndcg_at_10 = 0, bpref = 0;
    double reciprocal_rank = 0, recall_at_100 = 0, recall_at_1000 = 0;
};

struct NamedMeasure {
    std::string_view name;  ///< trec_eval's.
    double Measures::*value;
};
inline constexpr std::array<NamedMeasure, 8> all_measures{{{"map", &Measures::average_precision},
                                                           {"P_10", &Measures::precision_at_10},
                                                           {"ndcg", &Measures::ndcg},
                                                           {"ndcg_cut_10", &Measures::ndcg_at_10},
                                                           {"bpref", &Measures::bpref},
                                                           {"recip_rank", &Measures::reciprocal_rank},
                                                           {"recall_100", &Measures::recall_at_100},
                                                           {"recall_1000", &Measures::recall_at_1000}}};

Measures measure_ranking(std::span<const std::string> ranking, const Grades& grades);

struct Evaluation {
    std::map<std::string, Measures> topics;
    Measures mean;
};

/// Over every judged topic, as `trec_eval -c` does: one that the run lacks scores 0.
Evaluation evaluate(const Run& run, const Judgements& judgements);

/// The two-sided p-value of the topics' differences between two runs. It is the same on every call.
double paired_p_value(std::span<const double> differences);

}  // namespace fovea
