#include <fmt/core.h>

#include <cmath>

#include "embedded/type_cues_tsv.h"
#include "fovea/bytes.h"
#include "fovea/vocabulary.h"
#include "learning/stated_modality.h"
#include "learning/type_cues.h"
#include "stages/stage.h"

namespace fovea {
namespace {

/// The notes hold a byte for each panel and type: -log(probability) times this.
constexpr float steps_per_nat = 24;

std::string picture_version(const AnalysisOptions&) {
    return fmt::format("picture-types-1-{} {}", picture_model_digest(), decoder_version);
}

std::uint64_t picture_inputs(Workspace& work) {
    return joint_hash({work.record("pointers").notes, work.record("panels").notes});
}

std::optional<StageOutput> read_picture_types(Workspace& work) {
    FigureView* view = work.view();
    StageOutput output{.from_thumbnail = view == nullptr};
    if (view == nullptr && work.record("picture_types").version != picture_version(work.options))
        view = work.thumbnail_view();
    if (view == nullptr) return {};
    for (const PanelView& panel : view->panels) {
        for (const float probability : panel.reading().types)
            output.notes.push_back(
                static_cast<char>(std::lround(std::min(255.F, -std::log(probability) * steps_per_nat))));
    }
    return output;
}

std::string types_version(const AnalysisOptions&) {
    return "types-1-" + joint_digest({embedded::type_cues_tsv_digest(), imaging_lexicon_origin()});
}

std::vector<TypeEvidence> evidence_of(Workspace& work) {
    const std::vector<TypeScores> pictures = picture_types(work);
    std::vector<TypeEvidence> evidence(pictures.size());
    for (size_t i = 0; i < pictures.size(); ++i) evidence[i] = {pictures[i], work.analysis.panels[i].caption};
    for (const Word& word : work.analysis.words) {
        if (!evidence.empty()) evidence[word.panel].words.append(word.text).push_back(' ');
    }
    return evidence;
}

std::uint64_t types_inputs(Workspace& work) {
    ByteWriter texts;
    for (const TypeEvidence& panel : evidence_of(work)) {
        texts.text(panel.caption);
        texts.text(panel.words);
    }
    return joint_hash(
        {work.figure.caption, work.record("picture_types").notes, work.record("panels").notes, texts.bytes});
}

std::optional<StageOutput> label_types(Workspace& work) {
    Analysis& analysis = work.analysis;
    if (!analysis.has_image()) {
        // About the share of such statements that are right.
        constexpr float probability = 0.95F;
        analysis.modality.clear();
        if (const std::optional<std::string_view> stated = stated_modality(work.figure.caption))
            analysis.modality.push_back({std::string(*stated), probability});
        return StageOutput{};
    }
    const std::vector<TypeEvidence> evidence = evidence_of(work);
    // A label that was made from the picture is better than a new one from the caption alone.
    if (evidence.empty()) return {};
    const std::vector<TypeScores> types = weigh_types(evidence, work.figure.caption);
    std::vector<float> areas(types.size());
    for (size_t i = 0; i < types.size(); ++i) {
        analysis.panels[i].types = likely_types(types[i]);
        areas[i] = std::max(1.F, analysis.panels[i].box.area());
    }
    analysis.modality = modality_of(types, areas);
    return StageOutput{};
}

}  // namespace

std::vector<TypeScores> picture_types(const Workspace& work) {
    const std::string& notes = work.record("picture_types").notes;
    if (notes.size() != work.analysis.panels.size() * panel_type_names.size()) return {};
    std::vector<TypeScores> panels(work.analysis.panels.size());
    ByteReader reader(notes);
    for (TypeScores& panel : panels) {
        for (float& probability : panel)
            probability = std::exp(reader.fixed<std::uint8_t>() / -steps_per_nat);
    }
    return panels;
}

/// Notes alone: each panel's type by its pixels. With them `types` needs no image.
const Stage picture_types_stage{picture_version, picture_inputs, read_picture_types};

/// Each panel's types, and Analysis::modality.
const Stage types_stage{types_version, types_inputs, label_types};

}  // namespace fovea
