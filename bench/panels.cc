// How often the number of panels is right, on records that have a `panels` count.
// The records fall into two halves by their ids. The splitter's models learned from the first.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "decode/decode_image.h"
#include "fovea/bytes.h"
#include "panels/panels.h"

namespace {

struct Rate {
    int yes = 0, all = 0;
    void add(bool outcome) {
        yes += static_cast<int>(outcome);
        ++all;
    }
    std::string text() const {
        return fmt::format("{:.3f} ({}/{})", static_cast<double>(yes) / all, yes, all);
    }
};

}  // namespace

int main(int argc, char** argv) try {
    using namespace fovea;
    if (argc < 2) throw Error("usage: bench_panels $DATA/modality/figures.jsonl [--failures]");
    const std::filesystem::path path = argv[1];
    const std::set<std::string> radiology{"ct", "mr", "radiograph", "ultrasound", "angiography", "nuclear"};
    Rate right[2], several[2], split[2], uncaptioned[2];
    std::istringstream lines(read_file(path));
    for (std::string line; std::getline(lines, line);) {
        const auto record = nlohmann::json::parse(line);
        if (!record.contains("panels")) continue;
        const std::string id = record["id"];
        const int truth = record["panels"], half = static_cast<int>(hash_bytes(id) % 2);
        if (argc > 2 && half == 1) continue;
        const cv::Mat pixels =
            decode_image(read_file(path.parent_path() / record["image"].get<std::string>())).pixels;
        const std::vector<SubCaption> parts = split_caption(record.value("caption", ""));
        const std::vector<cv::Rect> panels = split_panels(pixels, parts).frames;
        const int found = std::ssize(panels);
        right[half].add(found == truth);
        uncaptioned[half].add(std::ssize(split_panels(pixels).frames) == truth);
        if (truth > 1) several[half].add(found == truth);
        if (truth == 1 && radiology.contains(record["modality"])) split[half].add(found > 1);
        if (argc > 2 && found != truth) {
            fmt::print("{} truth {} caption {} found", id, truth, parts.size());
            for (const cv::Rect& panel : panels)
                fmt::print(" {},{},{},{}", panel.x, panel.y, panel.br().x, panel.br().y);
            fmt::print("\n");
        }
    }
    for (int half = 0; half < (argc > 2 ? 1 : 2); ++half) {
        fmt::print("{} half: right {}, of several {}, single radiology split {}, right without captions {}\n",
                   half == 0 ? "training" : "held-out", right[half].text(), several[half].text(),
                   split[half].text(), uncaptioned[half].text());
    }
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
