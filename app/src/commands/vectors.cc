#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "command.h"
#include "fovea/bytes.h"
#include "fovea/encoder.h"
#include "fovea/fetch_encoder.h"
#include "fovea/index_vectors.h"
#include "fovea/limits.h"
#include "fovea/rgb_pictures.h"
#include "hit_json.h"
#include "terminal.h"

namespace fovea::app {
namespace {

struct {
    std::string model;
    std::vector<std::string> texts, images;
} encoder_options;

struct {
    std::string index, file, name = "picture";
    bool first_only = false;
} export_options;

void print_embedding(const char* key, const std::string& input, const Vector& vector) {
    std::vector<float> numbers(vector.values.begin(), vector.values.end());
    for (float& number : numbers) number /= vector.scale;
    fmt::print("{{\"{}\":{},\"embedding\":[{:.4g}]}}\n", key, dump_json(input), fmt::join(numbers, ","));
}

Status try_encoder() {
    const auto& given = encoder_options;
    const EncoderName name =
        fetch_encoder(given.model, [](const std::string& url) { print_error("downloading " + url); });
    const std::shared_ptr<const Encoder> encoder = Encoder::load(name);
    if (given.texts.empty() && given.images.empty()) {
        fmt::print("{} reads {}\n", printable(name.source),
                   !encoder->reads_images() ? "text"
                   : encoder->reads_text()  ? "text and images"
                                            : "images");
    }
    for (const std::string& text : given.texts) print_embedding("text", text, encoder->encode_query(text));
    for (const std::string& image : given.images) {
        print_embedding(
            "image", image,
            encoder->encode_picture(example_pictures(read_file(image, limits::image_bytes), {})[0]));
    }
    return succeeded;
}

Status export_npy() {
    const auto& given = export_options;
    const ExportedVectors exported = export_vectors(given.index, given.name, given.file, given.first_only);
    fmt::print(stderr, "{} vectors of {} numbers in {}, with {} and {}\n", exported.rows, exported.length,
               given.file, exported.ids_file.string(), exported.boxes_file.string());
    return succeeded;
}

const Command encoder_command(
    "encoder", "Download an encoder if need be, try it, and print its vectors",
    "fovea encoder Xenova/all-MiniLM-L6-v2 --text \"pleural effusion\"",
    {{"MODEL", &encoder_options.model, "A folder, or a Hugging Face name", true},
     {"--text", &encoder_options.texts, "Print the vector of this query; may be repeated"},
     {"--image", &encoder_options.images, "Print the vector of this image; may be repeated"}},
    try_encoder);

const Command export_command(
    "export", "Write stored vectors and their ids as NumPy files", "fovea export idx vectors.npy --first",
    {{"INDEX", &export_options.index, "An index folder, or a stub file that lists shards", true},
     {"FILE", &export_options.file, "NAME.npy. NAME.ids.npy and NAME.boxes.npy are written beside it", true},
     {"--vectors", &export_options.name,
      "picture, region, window, caption, encoder-text, encoder-image or embedding"},
     {"--first", &export_options.first_only,
      "One row for each figure: that of its whole picture or caption"}},
    export_npy);

}  // namespace
}  // namespace fovea::app
