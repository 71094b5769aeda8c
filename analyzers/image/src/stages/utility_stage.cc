#include "embedded/utility_svm.h"
#include "fovea/bytes.h"
#include "fovea/vocabulary.h"
#include "learning/utility.h"
#include "stages/stage.h"

namespace fovea {
namespace {

std::string utility_version(const AnalysisOptions&) {
    return "utility-1-" + joint_digest({embedded::utility_svm_digest(), imaging_lexicon_origin()});
}

std::optional<StageOutput> label_utility(Workspace& work) {
    work.analysis.utility = classify_utility(work.caption_terms());
    return StageOutput{};
}

}  // namespace

const Stage utility_stage{utility_version, [](Workspace& work) { return hash_bytes(work.figure.caption); },
                          label_utility};

}  // namespace fovea
