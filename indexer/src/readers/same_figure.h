#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace fovea::readers {

/// How the PDF of an article that is there as XML is counted among the files passed over.
constexpr const char* companion_kind = "pdf of an XML article";

struct FigureText {
    std::string_view label, caption;
};

/// For each figure in one form of an article, such as its XML, the place of the same figure in another form,
/// such as its PDF. Figures agree by the words of their captions, and need fewer of those if their labels
/// agree too.
std::vector<std::optional<size_t>> pair_figures(std::span<const FigureText> figures,
                                                std::span<const FigureText> others);

}  // namespace fovea::readers
