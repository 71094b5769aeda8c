#pragma once

#include "fovea/evaluation.h"
#include "fovea/search_request.h"

namespace fovea {

struct JudgedRequest {
    std::string id;
    SearchRequest request;
    Grades grades;
};

struct TuningOptions {
    Weights start;
    unsigned folds = 5;  ///< Consecutive topics are held out together.
    /// How firmly each weight is held to its start. A change by a factor of e costs this much log-likelihood.
    double caution = 6;
    std::vector<std::string> fixed;  ///< The names of weights to leave alone.
};

struct Tuning {
    Weights weights;  ///< Fitted to all the topics.
    /// Of real searches, with the starting weights and with those fitted without each topic's fold.
    Evaluation before, held_out;
};

/// Fits the text weights and, if any request has examples, the fusion weights. The same input gives the same
/// result. Throws RequestError if there are fewer topics than folds, or no search finds a relevant figure.
Tuning tune_weights(const std::filesystem::path& index, std::span<const JudgedRequest> topics,
                    const TuningOptions& options = {});

}  // namespace fovea
