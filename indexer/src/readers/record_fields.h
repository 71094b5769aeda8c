#pragma once

#include "fovea/figure.h"
#include "readers/table_reader.h"

namespace fovea::readers {

/// The record's fields, "pmcid" and "retracted", with the headings and JSON keys that stand for each.
const std::vector<Column>& record_columns();

/// Sets the field of one of those columns; a list field gains an item. "NaN" and its like set nothing.
void set_field(Figure& figure, std::string_view column, std::string_view value);
bool is_list_field(std::string_view column);

/// From a JSON object. Leaves in `figure` what was read before it throws Error. Returns the keys whose values
/// were not used.
/// The key "embedding" is one of those unless `embedding` is given.
std::vector<std::string> fill_record(std::string_view json, Figure& figure,
                                     std::vector<float>* embedding = nullptr);

/// Puts a record's date, ids and licence in their usual form, and says what it had to leave out.
std::vector<std::string> tidy_record(Figure& figure);

/// Python writes NaN and Infinity, which JSON lacks. They become null.
std::string with_nulls(std::string_view line);

}  // namespace fovea::readers
