// The types of labelled panels, given their true boxes and letters, so that splitting has no part in it.
#include <fmt/core.h>

#include <cctype>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "decode/decode_image.h"
#include "descriptors/describe_region.h"
#include "fovea/bytes.h"
#include "fovea/sub_captions.h"
#include "learning/content_box.h"
#include "learning/picture_model.h"
#include "learning/type_cues.h"

namespace fovea {
namespace {

struct Share {
    void add(bool outcome) {
        yes += static_cast<int>(outcome);
        ++all;
    }
    int yes = 0, all = 0;
};

/// By the name of a measure, and then by the true type.
using Measures = std::map<std::string, std::map<std::string, Share>>;

void measure(const nlohmann::json& record, const DecodedImage& image, Measures& measures) {
    const std::string caption = record["caption"];
    const std::vector<SubCaption> parts = split_caption(caption);
    std::vector<TypeEvidence> evidence;
    for (const nlohmann::json& panel : record["panels"]) {
        const auto [x0, y0, x1, y1] = panel["box"].get<std::array<float, 4>>();
        const cv::Mat pixels =
            image.pixels(covering_rect(image.to_pixels(Box{x0, y0, x1, y1}), image.pixels.size()));
        std::string letter = panel["letter"];
        for (char& c : letter) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
        evidence.push_back({read_picture(pixels(content_box(pixels))).types});
        if (const auto part = std::ranges::find(parts, letter, &SubCaption::label); part != parts.end())
            evidence.back().caption = part->text;
    }
    const std::vector<TypeScores> weighed = weigh_types(evidence, caption);
    for (size_t i = 0; i < evidence.size(); ++i) {
        const std::string type = record["panels"][i]["type"];
        const std::vector<LabelProbability> seen = likely_types(evidence[i].picture), truth{{type, 1}};
        measures["right by the panel's pixels"][type].add(likeliest(seen) == type);
        measures["right with the caption and other panels"][type].add(likeliest(likely_types(weighed[i])) ==
                                                                      type);
        const bool is_private = std::ranges::count(modality_names, type) > 0;
        measures[is_private ? "scans and photographs that might be one" : "others that might be one"][type]
            .add(might_be_scan_or_photograph(seen));
        measures["right about being pointed into"][type].add(is_pointed_into(seen) == is_pointed_into(truth));
    }
}

void print(const Measures& measures) {
    for (const auto& [name, by_type] : measures) {
        double yes = 0, all = 0, sum = 0, types = 0;
        for (const auto& [type, share] : by_type) {
            yes += share.yes;
            all += share.all;
            if (share.all < 5) continue;
            sum += static_cast<double>(share.yes) / share.all;
            ++types;
        }
        fmt::print("{}: {:.3f} of {}; mean over types of five panels or more {:.3f}\n", name, yes / all, all,
                   sum / types);
    }
}

}  // namespace
}  // namespace fovea

int main(int argc, char** argv) try {
    using namespace fovea;
    if (argc != 2) throw Error("usage: bench_panel_types $DATA/literature/labels-test.jsonl");
    const std::filesystem::path labels = argv[1];
    Measures measures;
    std::istringstream lines(read_file(labels));
    for (std::string line; std::getline(lines, line);) {
        const auto record = nlohmann::json::parse(line);
        measure(record, decode_image(read_file(labels.parent_path() / record["image"].get<std::string>())),
                measures);
    }
    print(measures);
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
