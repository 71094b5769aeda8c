#include <fmt/format.h>

#include "embedded/modality_both_svm.h"
#include "embedded/modality_image_svm.h"
#include "embedded/picture_model.h"
#include "embedded/utility_svm.h"
#include "fovea/bytes.h"
#include "fovea/vocabulary.h"
#include "learning/figure_labels.h"
#include "learning/stated_modality.h"
#include "stages/stage.h"

namespace fovea {
namespace {

std::string kinds_version(const AnalysisOptions&) {
    return fmt::format("picture-kinds-1-{} {}", joint_digest({embedded::picture_model_digest()}),
                       decoder_version);
}

std::uint64_t kinds_inputs(Workspace& work) {
    return joint_hash({work.record("pointers").notes, work.record("panels").notes});
}

std::optional<StageOutput> read_kinds(Workspace& work) {
    FigureView* view = work.view();
    if (view == nullptr) return {};
    ByteWriter notes;
    for (const auto& [picture, share] : view->read_panels()) {
        notes.real(share);
        for (const float probability : picture.kinds) notes.real(probability);
    }
    return StageOutput{notes.bytes};
}

std::vector<PanelReading> readings_from_notes(std::string_view notes) {
    std::vector<PanelReading> readings;
    for (ByteReader reader(notes); !reader.at_end();) {
        auto& [picture, share] = readings.emplace_back();
        share = reader.real();
        for (float& probability : picture.kinds) probability = reader.real();
    }
    return readings;
}

std::string modality_version(const AnalysisOptions&) {
    return "modality-3-" + joint_digest({embedded::modality_both_svm_digest(),
                                         embedded::modality_image_svm_digest(), imaging_lexicon_origin()});
}

std::uint64_t modality_inputs(Workspace& work) {
    return joint_hash({work.figure.caption, work.record("picture_kinds").notes});
}

std::optional<StageOutput> label_modality(Workspace& work) {
    if (!work.analysis.has_image()) {
        // About the share of such statements that are right.
        constexpr float probability = 0.95F;
        work.analysis.modality.clear();
        if (const std::optional<std::string_view> stated = stated_modality(work.figure.caption))
            work.analysis.modality.push_back({std::string(*stated), probability});
        return StageOutput{};
    }
    const StageRecord& kinds = work.record("picture_kinds");
    // A label that was made from the picture is better than a new one from the caption alone.
    if (kinds.version != kinds_version(work.options)) return {};
    work.analysis.modality = classify_modality(work.caption_terms(), readings_from_notes(kinds.notes));
    return StageOutput{};
}

std::string utility_version(const AnalysisOptions&) {
    return "utility-1-" + joint_digest({embedded::utility_svm_digest(), imaging_lexicon_origin()});
}

std::optional<StageOutput> label_utility(Workspace& work) {
    work.analysis.utility = classify_utility(work.caption_terms());
    return StageOutput{};
}

}  // namespace

/// Notes alone: each panel's share of the area and the probability of each kind of picture. With them
/// `modality` needs no pixels.
const Stage picture_kinds_stage{kinds_version, kinds_inputs, read_kinds};

const Stage modality_stage{modality_version, modality_inputs, label_modality};

const Stage utility_stage{utility_version, [](Workspace& work) { return hash_bytes(work.figure.caption); },
                          label_utility};

}  // namespace fovea
