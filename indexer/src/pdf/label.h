#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fovea::pdf {

/// What a caption starts with: "Fig. 2.", "F I G U R E 2 |", "Supplementary Figure S2:", "Table II".
struct Label {
    std::string text;  ///< As printed, without the mark after it.
    /// The same however it is abbreviated: "figure2", "scheme1", "figureS2", "figure2-supplement1".
    std::string key;
    size_t length = 0;  ///< Up to the caption's first word.
    int first = 0,
        last = 0;  ///< The numbers of the main figures that it stands for: 2 and 4 in "Figures 2-4".
    bool is_table = false, is_supplementary = false;
    bool has_mark = false;  ///< A stop, a colon, a bar or a dash follows it.
};

std::optional<Label> read_label(std::string_view text);

}  // namespace fovea::pdf
