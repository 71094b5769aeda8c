#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "readers/line_reader.h"

namespace fovea::readers {

struct Column {
    std::string_view name;
    std::string_view headings;  ///< As name_key() writes them, parted by spaces, the likeliest first.
};

/// The rows of a table as spreadsheets save it: parted by tabs, commas, semicolons or bars, with quoted
/// cells, empty rows, and titles above the header.
class TableReader {
  public:
    /// Hears of each line that could have been read in another way.
    using Doubts = std::function<void(size_t line, const std::string& doubt)>;

    explicit TableReader(LineReader& lines, Doubts doubts = {}) : lines_(lines), doubts_(std::move(doubts)) {}

    /// Moves past the first of the top lines that `is_header` accepts, which may call has().
    /// False, with nothing consumed, if there is none.
    bool find_header(const std::vector<Column>& columns, const std::function<bool()>& is_header);
    /// For a table without a header.
    void assume_layout(char separator, std::vector<std::string_view> names);

    bool has(std::string_view column) const;
    /// The headings that stand for no column, or for one that another heading has taken.
    std::vector<std::string> unused_headings() const;
    /// Moves to the next row that is neither empty nor a "# comment". False at the end.
    bool next();
    /// Throws Error if the row cannot be trusted to be in its columns.
    void check_row() const;
    /// Trimmed. Empty if the table or the row lacks the column.
    std::string_view operator[](std::string_view column) const;
    /// The same, but empty if the row has so many cells or lines that it may be another's.
    std::string_view certain(std::string_view column) const;
    size_t line_number() const { return line_number_; }

  private:
    /// Splits the row that starts `skipped` lines ahead, and returns how many lines it spans.
    size_t split_row(size_t skipped);
    std::optional<std::string> quoted_cell(size_t& line, size_t& offset);
    bool swallows_rows(std::string_view cell) const;
    bool is_comment(std::string_view line) const;
    size_t name_columns(const std::vector<Column>& columns);

    LineReader& lines_;
    Doubts doubts_;
    char separator_ = '\t';
    std::vector<std::string_view> names_;
    std::vector<std::string> header_, cells_;
    size_t line_number_ = 0;
    bool has_open_quote_ = false;
};

}  // namespace fovea::readers
