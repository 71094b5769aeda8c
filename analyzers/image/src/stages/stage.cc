#include "stages/stage.h"

#include <utility>

#include "fovea/bytes.h"
#include "fovea/drawn_picture.h"
#include "fovea/limits.h"
#include "learning/caption_terms.h"
#include "stages/notes.h"
#include "words/typeset_words.h"

namespace fovea {

const DecodedImage* Workspace::image() {
    if (const ImageSource source = std::exchange(source_, nullptr)) {
        bytes_ = source();
        if (bytes_ && bytes_->size() <= limits::image_bytes && needs_drawing(*bytes_))
            bytes_ = drawn_ = draw_graphic(*bytes_);
        if (bytes_) image_ = decode_image(*bytes_);
    }
    return image_ ? &*image_ : nullptr;
}

DecodedImage Workspace::finer_image(int longer_side) {
    const DecodedImage& coarse = *image();
    const bool is_reduced = std::max(coarse.width, coarse.height) > analysis_side;
    return is_reduced ? decode_image(*bytes_, longer_side) : coarse;
}

const Print* Workspace::print() {
    constexpr int print_side = 2 * analysis_side;
    if (!print_ && image() != nullptr) {
        DecodedImage fine = finer_image(print_side);
        fine.pixels = grey_of(fine.pixels);
        print_ = {fine, find_text_lines(fine.pixels), typeset_words_in(*bytes_)};
    }
    return print_ ? &*print_ : nullptr;
}

FigureView* Workspace::view() {
    if (!view_ && image() != nullptr) {
        const cv::Size size = image_->pixels.size();
        view_.emplace(*image_, overlays_from_notes(record("pointers").notes, analysis.pointers, size),
                      frames_from_notes(record("panels").notes, size));
        if (view_->panels.size() != analysis.panels.size())
            throw CorruptError("a stored analysis disagrees with its notes about the panels");
    }
    return view_ ? &*view_ : nullptr;
}

FigureView* Workspace::thumbnail_view() {
    if (!thumbnail_view_ && analysis.has_image() && !analysis.thumbnail.empty()) {
        const DecodedImage small{decode_image(analysis.thumbnail).pixels, analysis.width, analysis.height};
        std::vector<cv::Rect> frames;
        frames.reserve(analysis.panels.size());
        for (const Panel& panel : analysis.panels)
            frames.push_back(covering_rect(small.to_pixels(panel.box), small.pixels.size()));
        thumbnail_view_.emplace(small, find_pointers(small.pixels, figure, frames), frames);
    }
    return thumbnail_view_ ? &*thumbnail_view_ : nullptr;
}

const StageRecord& Workspace::record(const std::string& stage) const {
    static const StageRecord none;
    const auto found = analysis.stages.find(stage);
    return found == analysis.stages.end() ? none : found->second;
}

const std::vector<SubCaption>& Workspace::sub_captions() {
    if (!sub_captions_) sub_captions_ = split_caption(figure.caption);
    return *sub_captions_;
}

const std::vector<std::string>& Workspace::caption_terms() {
    if (!caption_terms_) caption_terms_ = fovea::caption_terms(figure.caption);
    return *caption_terms_;
}

std::uint64_t joint_hash(std::initializer_list<std::string_view> parts) {
    ByteWriter writer;
    for (const std::string_view part : parts) writer.text(part);
    return hash_bytes(writer.bytes);
}

std::string joint_digest(std::initializer_list<std::string_view> digests) {
    std::string all;
    for (const std::string_view digest : digests) all += digest;
    return short_digest(all);
}

}  // namespace fovea
