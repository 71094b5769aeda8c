#include "analysis_json.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace fovea::app {
namespace {

using Json = nlohmann::ordered_json;

double rounded(float value, double steps) {
    return std::round(value * steps) / steps;
}
Json json_of(Point p) {
    return {rounded(p.x, 10), rounded(p.y, 10)};
}

void add_labels(Json& line, const std::string& key, const std::vector<LabelProbability>& labels) {
    line[key] = labels.empty() ? Json() : Json(labels[0].label);
    Json& all = line[key + "_probabilities"] = Json::object();
    for (const LabelProbability& entry : labels) all[entry.label] = rounded(entry.probability, 1000);
}

}  // namespace

Json box_to_json(const Box& box) {
    return {std::lround(box.x0), std::lround(box.y0), std::lround(box.x1), std::lround(box.y1)};
}

Json pointer_to_json(const Pointer& pointer) {
    return {{"kind", pointer_kind_names[static_cast<int>(pointer.kind)]},
            {"tip", json_of(pointer.tip)},
            {"tail", pointer.tail ? json_of(*pointer.tail) : Json()},
            {"roi", box_to_json(pointer.roi.box)},
            {"panel", pointer.roi.panel},
            {"confidence", rounded(pointer.confidence, 1000)},
            {"colour", pointer.colour},
            {"phrase", pointer.phrase}};
}

Json analysis_to_json(const std::string& id, const Analysis& analysis) {
    Json line{{"id", id}, {"width", analysis.width}, {"height", analysis.height}};
    add_labels(line, "modality", analysis.modality);
    add_labels(line, "utility", analysis.utility);
    for (const char* list :
         {"panels", "panel_types", "sub_captions", "pointers", "letters", "words", "regions"})
        line[list] = Json::array();
    for (const Panel& panel : analysis.panels) {
        if (!panel.label.empty()) {
            line["sub_captions"].push_back({{"panel", line["panels"].size()},
                                            {"label", panel.label},
                                            {"text", panel.caption},
                                            {"mentions", panel.mentions}});
        }
        line["panels"].push_back(box_to_json(panel.box));
        line["panel_types"].push_back(likeliest(panel.types));
    }
    for (const Pointer& pointer : analysis.pointers) line["pointers"].push_back(pointer_to_json(pointer));
    for (const Letter& letter : analysis.letters)
        line["letters"].push_back({{"text", letter.text}, {"box", box_to_json(letter.box)}});
    for (const Word& word : analysis.words) {
        line["words"].push_back({{"text", word.text},
                                 {"box", box_to_json(word.box)},
                                 {"confidence", rounded(word.confidence, 1000)},
                                 {"panel", word.panel}});
    }
    for (const Region& region : analysis.regions) {
        line["regions"].push_back({{"box", box_to_json(region.box)},
                                   {"panel", region.panel},
                                   {"level", region.level},
                                   {"characteristic", region.is_characteristic()}});
    }
    return line;
}

}  // namespace fovea::app
