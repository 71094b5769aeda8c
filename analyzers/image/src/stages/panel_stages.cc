#include <fmt/format.h>

#include "fovea/bytes.h"
#include "panels/panels.h"
#include "stages/notes.h"
#include "stages/stage.h"

namespace fovea {
namespace {

std::optional<StageOutput> find_panels(Workspace& work) {
    const DecodedImage* image = work.image();
    if (image == nullptr) return {};
    const std::vector<cv::Rect> frames = split_panels(image->pixels, std::ssize(work.sub_captions()));
    Analysis& analysis = work.analysis;
    analysis.width = image->width;
    analysis.height = image->height;
    analysis.panels.resize(frames.size());
    for (size_t i = 0; i < frames.size(); ++i) analysis.panels[i].box = image->to_original(to_box(frames[i]));
    return StageOutput{frame_notes(frames)};
}

std::uint64_t link_inputs(Workspace& work) {
    ByteWriter texts;
    for (const Letter& letter : work.analysis.letters) texts.text(letter.text);
    texts.text({});
    for (const auto& [label, text] : work.sub_captions()) {
        texts.text(label);
        texts.text(text);
    }
    // The ink in the pointers' notes stands for the letters' boxes.
    return joint_hash({work.record("pointers").notes, work.record("panels").notes, texts.bytes});
}

std::optional<StageOutput> link(Workspace& work) {
    if (!work.analysis.has_image()) return {};
    for (Panel& panel : work.analysis.panels) panel.label = panel.caption = "";
    link_sub_captions(work.sub_captions(), work.analysis.letters, work.analysis.panels);
    return StageOutput{};
}

}  // namespace

/// The image's size and the panels' boxes. Of the caption it reads only the number of parts.
const Stage panels_stage{[](const AnalysisOptions&) { return fmt::format("panels-1 {}", decoder_version); },
                         [](Workspace& work) -> std::uint64_t { return work.sub_captions().size(); },
                         find_panels};

/// Each panel's label and its part of the caption.
const Stage sub_captions_stage{[](const AnalysisOptions&) { return std::string("sub-captions-1"); },
                               link_inputs, link};

}  // namespace fovea
