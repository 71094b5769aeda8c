#pragma once

#include "pdf/label.h"
#include "pdf/running_text.h"

namespace fovea::pdf {

struct Caption {
    Label label;
    Sheet* sheet = nullptr;
    Block rows;
    Box box;    ///< Of those on its own sheet.
    Box start;  ///< Of the rows before any that reach further left, under a figure beside them.
    /// Its type or its place sets it apart. Otherwise it may be a sentence that starts with "Figure 2".
    bool is_distinct = false;
    /// It says "continued" or "see next page", and the caption proper is elsewhere.
    bool is_sequel = false;
    std::optional<Box> figure;  ///< On the same sheet.
};

/// The direction of a sheet's captions, or else of most of its text.
int reading_turns(const Sheet& sheet);

/// Those of figures and of tables. Their rows get that role. `next` is the sheet after, if there is one.
std::vector<Caption> find_captions(Sheet& sheet, Sheet* next, const BodyType& body);

/// Without its label, its own DOI and notes such as "(continued on next page)".
std::string caption_text(const Caption& caption, const RowJoiner& joiner);

}  // namespace fovea::pdf
