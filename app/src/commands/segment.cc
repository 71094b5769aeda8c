#include "command.h"
#include "fovea/analysis_picture.h"
#include "fovea/bytes.h"
#include "fovea/read_figures.h"
#include "fovea/svg_layer.h"

namespace fovea::app {
namespace {

std::string image_path, svg_path, ucm_path;
bool no_image = false;

Status segment() {
    if (svg_path.empty() && ucm_path.empty()) throw Error("segment needs --svg FILE or --ucm FILE");
    for (const std::string& output : {svg_path, ucm_path}) {
        std::error_code absent;
        if (std::filesystem::equivalent(output, image_path, absent))
            throw Error(output + " is the image itself");
    }
    const std::string image = read_image_file(image_path);
    std::string svg, ucm;
    try {
        if (!svg_path.empty()) svg = svg_layer(image, {.embed_image = !no_image, .histograms = true});
        if (!ucm_path.empty()) ucm = contour_map_png(image);
    } catch (const Error& error) {
        throw Error(image_path + ": " + error.what());
    }
    if (!svg_path.empty()) write_file(svg_path, svg);
    if (!ucm_path.empty()) write_file(ucm_path, ucm);
    return succeeded;
}

const Command command("segment", "Write an image's hierarchy of segments",
                      "fovea segment figure.jpg --svg figure.svg",
                      {{"IMAGE", &image_path, "An image file", true},
                       {"--svg", &svg_path, "Write the image, its segments, pointers and features as SVG"},
                       {"--ucm", &ucm_path, "Write the ultrametric contour map as a PNG of (2h+1) x (2w+1)"},
                       {"--no-image", &no_image, "Leave the image itself out of the SVG"}},
                      segment);

}  // namespace
}  // namespace fovea::app
