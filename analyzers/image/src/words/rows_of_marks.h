#pragma once

#include <span>

#include "words/line_frame.h"
#include "words/marks.h"

namespace fovea {

/// Marks of one tone and about one height that follow each other closely: perhaps a line of text.
struct RowOfMarks {
    LineFrame frame;
    std::vector<int> marks;
};

/// Lines up the `chosen` marks in the direction `along`. Each is in one row at most, perhaps by itself.
std::vector<RowOfMarks> rows_of_marks(const std::vector<Mark>& marks, std::span<const int> chosen,
                                      cv::Point2f along);

}  // namespace fovea
