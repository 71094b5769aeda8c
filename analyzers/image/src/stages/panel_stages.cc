#include "stages/panel_stages.h"

#include <fmt/format.h>

#include "fovea/bytes.h"
#include "panels/cut_search.h"
#include "panels/panels.h"
#include "stages/notes.h"

namespace fovea {
namespace {

std::string panels_version(const AnalysisOptions&) {
    return fmt::format("panels-2-{} {}", joint_digest({PanelModels::shipped_digest(), skimmer_digest()}),
                       decoder_version);
}

std::uint64_t panels_inputs(Workspace& work) {
    std::string labels;
    for (const SubCaption& part : work.sub_captions()) labels += part.label;
    return hash_bytes(labels);
}

std::optional<StageOutput> find_panels(Workspace& work) {
    const DecodedImage* image = work.image();
    if (image == nullptr) return {};
    const Layout layout = split_panels(
        image->pixels, work.sub_captions(), [&] { return letters_of(work); }, PanelModels::shipped());
    Analysis& analysis = work.analysis;
    analysis.width = image->width;
    analysis.height = image->height;
    analysis.panels.resize(layout.frames.size());
    for (size_t i = 0; i < layout.frames.size(); ++i)
        analysis.panels[i].box = image->to_original(to_box(layout.frames[i]));
    return StageOutput{layout_notes(layout)};
}

std::uint64_t link_inputs(Workspace& work) {
    ByteWriter texts;
    for (const std::string& mention : work.figure.mentions)
        texts.text(cited_panels(mention, work.figure.label));
    for (const auto& [label, text] : work.sub_captions()) {
        texts.text(label);
        texts.text(text);
    }
    return joint_hash({work.record("panels").notes, texts.bytes});
}

std::optional<StageOutput> link(Workspace& work) {
    if (!work.analysis.has_image()) return {};
    std::vector<Panel>& panels = work.analysis.panels;
    for (Panel& panel : panels) {
        panel.label = panel.caption = "";
        panel.mentions.clear();
    }
    const std::string& notes = work.record("panels").notes;
    link_sub_captions(work.sub_captions(), notes.empty() ? "" : letters_from_notes(notes), panels);
    link_mentions(work.figure, panels);
    return StageOutput{};
}

}  // namespace

std::vector<IsolatedLetter> letters_of(Workspace& work) {
    const Print& print = *work.print();
    std::vector<IsolatedLetter> letters = isolated_letters(print.lines);
    for (IsolatedLetter& letter : letters)
        letter.box = work.image()->to_pixels(print.image.to_original(letter.box));
    return letters;
}

/// The image's size and the panels' boxes. Of the caption it reads only the labels of the parts.
const Stage panels_stage{panels_version, panels_inputs, find_panels};

/// Each panel's label, its part of the caption, and the mentions that cite it.
const Stage sub_captions_stage{[](const AnalysisOptions&) { return std::string("sub-captions-2"); },
                               link_inputs, link};

}  // namespace fovea
