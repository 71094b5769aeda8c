#pragma once

#include "pdf/captions.h"

namespace fovea::pdf {

struct FoundFigure {
    Label label;
    std::string caption;
    const Sheet* sheet = nullptr;  ///< That of its picture, or else of its caption.
    std::optional<Box> box;
};

/// Makes figures of captions that have been given their areas. A caption without one gets that of a bare
/// label with its number, or one that is left over on a sheet nearby or, in a manuscript, at the end.
/// `left_over` has an entry for each sheet.
std::vector<FoundFigure> gather_figures(std::span<const Sheet> sheets, std::span<const Caption> captions,
                                        std::vector<std::optional<Box>> left_over, const RowJoiner& joiner);

/// The sentences that cite each figure.
std::vector<std::vector<std::string>> find_mentions(std::span<const FoundFigure> figures,
                                                    std::span<const std::string> passages);

}  // namespace fovea::pdf
