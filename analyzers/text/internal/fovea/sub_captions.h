#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fovea {

struct SubCaption {
    std::string label;  ///< "A", in upper case however it was written; or "left", "right", "top" or "bottom".
    std::string text;
    bool operator==(const SubCaption&) const = default;
};

/// The parts of a compound figure's caption, in the order of their labels; none unless there are two or more.
/// A label may lead its text, as in "(A) ...", "a) ...", "B. ..." and "C: ...", or follow it, as in
/// "axial (a) and coronal (b) views". "(A, B)" and "(C-E)" give each of their letters the same text.
std::vector<SubCaption> split_caption(std::string_view caption);

}  // namespace fovea
