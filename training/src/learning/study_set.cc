#include "learning/study_set.h"

#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <span>
#include <sstream>

#include "embedded/panel_labels_tsv.h"
#include "fovea/bytes.h"
#include "fovea/tokens.h"
#include "learning/caption_terms.h"
#include "learning/matrices.h"
#include "learning/picture_model.h"

namespace fovea {
namespace {

std::set<std::string> judged_ids(const std::filesystem::path& qrels) {
    std::set<std::string> ids;
    std::istringstream words(read_file(qrels));
    for (std::string topic, iteration, id, grade; words >> topic >> iteration >> id >> grade;) ids.insert(id);
    return ids;
}

void add_panel_kinds(std::vector<StudyFigure>& figures) {
    const std::string_view table = embedded::panel_labels_tsv();
    std::istringstream words{std::string(table.substr(table.find('\n')))};
    Box box;
    for (std::string id, kind; words >> id >> box.x0 >> box.y0 >> box.x1 >> box.y1 >> kind;) {
        const auto study = std::ranges::find(
            figures, id, [](const StudyFigure& s) -> auto& { return s.figure.id; });
        if (study != figures.end()) study->panel_kinds.emplace_back(box, kind);
    }
}

/// PET-CT is nuclear, and CT or MR angiography is CT or MR.
std::string named_modality(const std::vector<std::string>& terms) {
    std::set<std::string> named;
    for (const std::string_view kind : picture_kinds.first(6)) {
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
            study.terms = caption_terms(figure.caption);
            study.modality = record.value("modality", "");
            // The one gel is too few for a class.
            if (study.modality == "gel") study.modality = "diagram";
            study.named_modality = named_modality(study.terms);
            study.watermarked = record.value("labelled_by", "") == "MedPix";
            study.judged = judged.contains(figure.id);
            study.fold = fold_of(figure);
            figures.push_back(std::move(study));
        }
    }
    add_panel_kinds(figures);
    return figures;
}

int kind_of(const StudyFigure& figure, const Box& panel) {
    std::string_view label = figure.modality.empty() ? figure.named_modality : figure.modality;
    for (const auto& [box, kind] : figure.panel_kinds) {
        if (overlap(box, panel) > 0.7F) label = kind;
    }
    const auto found = std::ranges::find(picture_kinds, label);
    return found == picture_kinds.end() ? -1 : static_cast<int>(found - picture_kinds.begin());
}

DecodedImage study_image(const StudyFigure& figure) {
    const DecodedImage image = decode_image(read_file(figure.figure.image));
    const cv::Mat& pixels = image.pixels;
    // MedPix prints its name along the top and two lines along the bottom, in proportion to the width.
    const int band = figure.watermarked ? std::min(pixels.rows / 5, cvRound(0.075 * pixels.cols)) : 0;
    return {pixels.rowRange(band, pixels.rows - band), image.width,
            image.height - 2 * band * image.height / pixels.rows};
}

// Deerwester et al. 1990, on presence times inverse document frequency. Concepts weigh double, since a
// picture can show which organ a caption names but not which of its names the author chose.
void add_topics(std::vector<StudyFigure>& figures) {
    const auto is_radiology = [](const StudyFigure& study) {
        return !study.terms.empty() && study.figure.image.find("radiology/images") != std::string::npos;
    };
    std::map<std::string, int> counts;
    int captions = 0;
    for (const StudyFigure& study : figures) {
        if (study.judged || !is_radiology(study)) continue;
        ++captions;
        for (const std::string& term : study.terms) {
            if (term[0] != '@' && term[0] != '^' && !is_stop_word(term)) ++counts[term];
        }
    }
    std::erase_if(counts, [](const auto& entry) { return entry.second < (entry.first[0] == '#' ? 4 : 8); });
    std::map<std::string, int> columns;
    for (const auto& entry : counts) columns.emplace(entry.first, columns.size());
    const auto row_of = [&](const StudyFigure& study) {
        cv::Mat1f row(1, static_cast<int>(columns.size()), 0.F);
        for (const std::string& term : study.terms) {
            if (const auto found = columns.find(term); found != columns.end()) {
                row(found->second) =
                    std::log(static_cast<float>(captions) / counts[term]) * (term[0] == '#' ? 2 : 1);
            }
        }
        return unit_rows(row);
    };
    cv::Mat1f rows;
    for (const StudyFigure& study : figures) {
        if (!study.judged && is_radiology(study)) rows.push_back(row_of(study));
    }
    const cv::Mat1f mean = column_means(rows);
    rows = centred(rows, mean);
    const cv::Mat1f axes = leading_axes(cross_product(rows, rows), topic_count).directions;
    for (StudyFigure& study : figures) {
        if (is_radiology(study)) study.topics = cv::Mat1f(row_of(study) - mean) * axes;
    }
}

}  // namespace fovea
