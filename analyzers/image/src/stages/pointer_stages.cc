#include <fmt/format.h>

#include "fovea/bytes.h"
#include "fovea/pointer_cues.h"
#include "pointers/select_regions.h"
#include "stages/notes.h"
#include "stages/stage.h"

namespace fovea {
namespace {

std::string pointers_version(const AnalysisOptions&) {
    return fmt::format("pointers-3-{} {}", joint_digest({pointer_models_digest(), picture_model_digest()}),
                       decoder_version);
}

std::uint64_t pointers_inputs(Workspace& work) {
    ByteWriter writer;
    writer.text(work.record("panels").notes);
    writer.varint(work.figure.caption.empty() ? 0 : 1);
    for (const PointerCue& cue : find_pointer_cues(work.figure)) {
        for (const int value : {int(cue.kind), int(cue.build), cue.count}) writer.varint(value);
        writer.text(cue.colour);
        writer.text(cue.phrase);
    }
    return hash_bytes(writer.bytes);
}

std::optional<StageOutput> find_overlays(Workspace& work) {
    const DecodedImage* image = work.image();
    if (image == nullptr) return {};
    const Overlays overlays = find_pointers(
        image->pixels, work.figure, frames_from_notes(work.record("panels").notes, image->pixels.size()));
    std::vector<Pointer> pointers = overlays.pointers;
    for (size_t i = 0; i < pointers.size(); ++i) {
        Pointer& pointer = pointers[i];
        pointer.tip = image->to_original(pointer.tip);
        if (pointer.tail) pointer.tail = image->to_original(*pointer.tail);
        // The region belongs to later stages, which run again if the pointers have changed.
        if (i < work.analysis.pointers.size()) pointer.roi = work.analysis.pointers[i].roi;
    }
    work.analysis.pointers = std::move(pointers);
    work.analysis.letters = overlays.letters;
    for (Letter& letter : work.analysis.letters) letter.box = image->to_original(letter.box);
    return StageOutput{overlay_notes(overlays)};
}

std::string regions_version(const AnalysisOptions& options) {
    const bool learned = options.selector == RegionSelector::learned;
    return fmt::format("pointer-regions-1 {}{} {}", selector_names.at(static_cast<size_t>(options.selector)),
                       learned ? '-' + short_digest(RegionModels::shipped_digest()) : "", decoder_version);
}

std::uint64_t regions_inputs(Workspace& work) {
    ByteWriter marks;
    for (const Pointer& pointer : work.analysis.pointers) {
        marks.varint(static_cast<int>(pointer.kind));
        marks.text(pointer.phrase);
    }
    return joint_hash({work.record("pointers").notes, work.record("panels").notes, marks.bytes});
}

std::optional<StageOutput> choose_regions(Workspace& work) {
    if (work.analysis.has_image() && work.analysis.pointers.empty()) return StageOutput{};
    FigureView* view = work.view();
    if (view == nullptr) return {};
    view->choose_pointer_regions(work.options.selector);
    return StageOutput{region_notes(view->overlays.pointers, work.options.selector)};
}

}  // namespace

/// Analysis::pointers, without their regions, and Analysis::letters. One detector finds both.
const Stage pointers_stage{pointers_version, pointers_inputs, find_overlays};

/// The box that each pointer means, in notes alone. `descriptors` makes Pointer::roi from them.
const Stage pointer_regions_stage{regions_version, regions_inputs, choose_regions};

}  // namespace fovea
