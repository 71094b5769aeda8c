#include "pointers/corpus.h"

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "decode/decode_image.h"
#include "fovea/bytes.h"
#include "fovea/pointer_cues.h"

namespace fovea {
namespace {

using nlohmann::json;

std::vector<json> read_records(const std::filesystem::path& file) {
    std::vector<json> records;
    std::istringstream lines(read_file(file));
    for (std::string line; std::getline(lines, line);) {
        if (line.empty()) continue;
        records.push_back(json::parse(line, nullptr, false));
        if (!records.back().is_object()) throw Error(file.string() + " has a line that is no JSON object");
    }
    return records;
}

Mark read_mark(const json& pointer, const DecodedImage& image) {
    const auto point = [&](const json& at) { return to_cv(image.to_pixels(Point{at.at(0), at.at(1)})); };
    const auto* name = std::ranges::find(pointer_kind_names, pointer.at("kind").get<std::string>());
    Mark mark{.tip = point(pointer.at("tip")), .doubtful = name == pointer_kind_names.end()};
    if (!mark.doubtful) mark.kind = PointerKind(name - pointer_kind_names.begin());
    if (pointer.contains("tail")) {
        const cv::Point2f axis = mark.tip - point(pointer["tail"]);
        mark.length = std::max(1.F, length_of(axis));
        mark.direction = axis / mark.length;
    }
    if (pointer.contains("target")) {
        const std::array<float, 4> box = pointer["target"];
        mark.target = image.to_pixels(Box{box[0], box[1], box[2], box[3]});
    }
    return mark;
}

Scene read_scene(const json& record, const std::filesystem::path& folder) {
    const DecodedImage image = decode_image(read_file(folder / record.at("image").get<std::string>()));
    Scene scene{.pixels = grey_if_possible(image.pixels), .complete = record.contains("pointers")};
    scene.figure = {.id = record.at("id"), .caption = record.value("caption", "")};
    for (const json& pointer : record.value("pointers", json::array()))
        scene.marks.push_back(read_mark(pointer, image));
    return scene;
}

}  // namespace

std::vector<const Scene*> Corpus::marked_scenes() const {
    std::vector<const Scene*> marked;
    for (const auto* scenes : {&labelled, &labelled, &captioned, &backgrounds}) {
        for (const Scene& scene : *scenes) {
            if (scenes == &labelled || std::ranges::any_of(scene.marks, std::logical_not(), &Mark::doubtful))
                marked.push_back(&scene);
        }
    }
    return marked;
}

std::vector<Scene> read_labelled_scenes(const std::filesystem::path& file) {
    std::vector<Scene> scenes;
    for (const json& record : read_records(file)) scenes.push_back(read_scene(record, file.parent_path()));
    return scenes;
}

Corpus read_corpus(const std::filesystem::path& data) {
    std::set<std::string> taken;  // Ids and articles.
    for (const json& record : read_records(data / "radiology/pointers-test.jsonl")) {
        taken.insert(record.at("id").get<std::string>());
        if (record.contains("article")) taken.insert(record["article"].get<std::string>());
    }
    const auto take = [&](const json& record) {
        return !taken.contains(record.value("article", "")) &&
               taken.insert(record.at("id").get<std::string>()).second;
    };
    Corpus corpus;
    for (const json& record : read_records(data / "radiology/pointers-train.jsonl")) {
        if (!take(record)) continue;
        const bool held_out = (corpus.labelled.size() + corpus.held_out.size()) % 4 == 3;
        (held_out ? corpus.held_out : corpus.labelled).push_back(read_scene(record, data / "radiology"));
    }
    for (const char* folder : {"radiology", "modality"}) {
        for (const json& record : read_records(data / folder / "figures.jsonl")) {
            if (record.value("caption", "").empty() || !take(record)) continue;
            Scene scene = read_scene(record, data / folder);
            (find_pointer_cues(scene.figure).empty() ? corpus.backgrounds : corpus.captioned)
                .push_back(std::move(scene));
        }
    }
    if (corpus.held_out.empty() || corpus.backgrounds.empty())
        throw Error(data.string() + " has too few figures to train on");
    return corpus;
}

bool matches(const Mark& mark, cv::Point2f tip, cv::Point2f direction, cv::Size picture) {
    const float reach = std::max(15.F, 0.025F * std::max(picture.width, picture.height));
    if (mark.doubtful) return length_of(mark.tip - tip) <= 2 * reach;
    return length_of(mark.tip - tip) <= reach &&
           (mark.kind == PointerKind::asterisk || mark.direction.dot(direction) >= std::sqrt(0.5F));
}

}  // namespace fovea
