#include <fmt/format.h>

#include "decode/rgb_picture.h"
#include "fovea/bytes.h"
#include "fovea/encoder.h"
#include "stages/stage.h"

namespace fovea {
namespace {

constexpr size_t most_encoded_parts = 25;

std::string encoded_text_version(const AnalysisOptions& options) {
    return options.encoder.empty() ? "" : "encoded-text-1 " + options.encoder.digest;
}

std::string encoded_image_version(const AnalysisOptions& options) {
    return options.encoder.empty()
               ? ""
               : fmt::format("encoded-image-1 {} {}", options.encoder.digest, decoder_version);
}

std::vector<std::string> passages_of(Workspace& work) {
    const Figure& figure = work.figure;
    std::vector<std::string> passages;
    const auto add = [&](const std::string& text) {
        if (!text.empty() && passages.size() < most_encoded_parts && std::ranges::count(passages, text) == 0)
            passages.push_back(text);
    };
    const std::string& body = figure.caption.empty() ? figure.abstract : figure.caption;
    add(figure.title + (figure.title.empty() || body.empty() ? "" : ". ") + body);
    for (const SubCaption& part : work.sub_captions()) add(part.text);
    for (const std::string& mention : figure.mentions) add(mention);
    return passages;
}

std::uint64_t passages_hash(Workspace& work) {
    return hash_bytes(fmt::to_string(fmt::join(passages_of(work), "\n")));
}

std::uint64_t panel_frames_hash(Workspace& work) {
    return hash_bytes(work.record("panels").notes);
}

std::optional<StageOutput> encode_passages(Workspace& work) {
    const std::shared_ptr<const Encoder> encoder = Encoder::load(work.options.encoder);
    VectorSets& sets = work.analysis.vectors;
    sets.erase(encoded_text_vectors);
    if (!encoder->reads_text()) return StageOutput{};
    for (const std::string& passage : passages_of(work))
        sets[encoded_text_vectors].push_back({encoder->encode_passage(passage)});
    return StageOutput{};
}

std::optional<StageOutput> encode_panels(Workspace& work) {
    const std::shared_ptr<const Encoder> encoder = Encoder::load(work.options.encoder);
    Analysis& analysis = work.analysis;
    if (!encoder->reads_images() || !analysis.has_image()) {
        analysis.vectors.erase(encoded_image_vectors);
        return StageOutput{};
    }
    const DecodedImage* original = work.image();
    if (original == nullptr && (analysis.thumbnail.empty() ||
                                work.record("encoded_image").version == encoded_image_version(work.options)))
        return {};
    const DecodedImage image = original != nullptr ? work.finer_image(encoder_side)
                                                   : DecodedImage{decode_image(analysis.thumbnail).pixels,
                                                                  analysis.width, analysis.height};
    std::vector<PlacedVector> rows{{{}, analysis.frame()}};
    for (const Panel& panel : analysis.panels) {
        if (analysis.panels.size() > 1 && rows.size() < most_encoded_parts) rows.push_back({{}, panel.box});
    }
    for (PlacedVector& row : rows) row.vector = encoder->encode_picture(rgb_picture(image, row.box));
    analysis.vectors[encoded_image_vectors] = std::move(rows);
    return StageOutput{.from_thumbnail = original == nullptr};
}

}  // namespace

/// The sets encoded_text_vectors and encoded_image_vectors, each if the encoder has that tower.
const Stage encoded_text_stage{encoded_text_version, passages_hash, encode_passages};
const Stage encoded_image_stage{encoded_image_version, panel_frames_hash, encode_panels};

}  // namespace fovea
