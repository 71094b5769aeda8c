#pragma once

#include <filesystem>
#include <fstream>

#include "fovea/error.h"
#include "fovea/figure.h"

namespace fovea::bench {

/// Of those that have an image.
inline std::vector<Figure> every_nth_figure(const std::filesystem::path& records, int step) {
    std::vector<Figure> figures;
    std::ifstream lines(records);
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        Figure figure = figure_from_json(line);
        if (figure.image.empty() || number++ % step != 0) continue;
        figure.image = records.parent_path() / figure.image;
        figures.push_back(std::move(figure));
    }
    if (figures.empty()) throw Error("no figures in " + records.string());
    return figures;
}

}  // namespace fovea::bench
