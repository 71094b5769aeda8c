#include "learning/study_set.h"

#include <nlohmann/json.hpp>
#include <set>
#include <span>
#include <sstream>

#include "fovea/analysis.h"
#include "fovea/bytes.h"
#include "learning/caption_terms.h"

namespace fovea {
namespace {

std::set<std::string> judged_ids(const std::filesystem::path& qrels) {
    std::set<std::string> ids;
    std::istringstream words(read_file(qrels));
    for (std::string topic, iteration, id, grade; words >> topic >> iteration >> id >> grade;) ids.insert(id);
    return ids;
}

/// PET-CT is nuclear, and CT or MR angiography is CT or MR.
std::string named_modality(const std::vector<std::string>& terms) {
    std::set<std::string> named;
    for (const std::string_view kind : std::span(modality_names).first(6)) {
        if (std::ranges::binary_search(terms, '#' + std::string(kind))) named.emplace(kind);
    }
    if (named.contains("nuclear")) named.erase("ct");
    if (std::ranges::binary_search(terms, "#ct_angiography") ||
        std::ranges::binary_search(terms, "#mr_angiography")) {
        named.erase("angiography");
    }
    // Fluoroscopy is labelled now as a radiograph and now as angiography.
    if (named.size() != 1 || std::ranges::binary_search(terms, "fluoroscopi")) return "";
    return *named.begin();
}

}  // namespace

int fold_of(const Figure& figure) {
    return static_cast<int>(hash_bytes(figure.article.empty() ? figure.id : figure.article) % study_folds);
}

std::vector<StudyFigure> read_study_set(const std::filesystem::path& data) {
    const std::set<std::string> judged = judged_ids(data / "radiology/qrels.txt");
    std::vector<StudyFigure> figures;
    std::set<std::string> ids;
    for (const char* folder : {"modality", "radiology"}) {
        std::istringstream lines(read_file(data / folder / "figures.jsonl"));
        for (std::string line; std::getline(lines, line);) {
            StudyFigure study{figure_from_json(line)};
            Figure& figure = study.figure;
            if (!ids.insert(figure.id).second) continue;
            const auto record = nlohmann::json::parse(line);
            figure.image = data / folder / figure.image;
            study.modality = record.value("modality", "");
            // The one gel is too few for a class.
            if (study.modality == "gel") study.modality = "diagram";
            study.named_modality = named_modality(caption_terms(figure.caption));
            study.watermarked = record.value("labelled_by", "") == "MedPix";
            study.judged = judged.contains(figure.id);
            figures.push_back(std::move(study));
        }
    }
    return figures;
}

DecodedImage study_image(const StudyFigure& figure) {
    const DecodedImage image = decode_image(read_file(figure.figure.image));
    const cv::Mat& pixels = image.pixels;
    // MedPix prints its name along the top and two lines along the bottom, in proportion to the width.
    const int band = figure.watermarked ? std::min(pixels.rows / 5, cvRound(0.075 * pixels.cols)) : 0;
    return {pixels.rowRange(band, pixels.rows - band), image.width,
            image.height - 2 * band * image.height / pixels.rows};
}

}  // namespace fovea
