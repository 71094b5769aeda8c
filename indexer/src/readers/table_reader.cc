#include "readers/table_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "fovea/error.h"
#include "fovea/plain_text.h"

namespace fovea::readers {
namespace {

constexpr size_t most_title_lines = 50;
constexpr size_t most_lines_in_cell = 200;

}  // namespace

bool TableReader::find_header(const std::vector<Column>& columns, const std::function<bool()>& is_header) {
    for (size_t skipped = 0; skipped < most_title_lines && lines_.peek(skipped) != nullptr; ++skipped) {
        char best = '\t';
        std::pair<size_t, size_t> most_named_and_cells;
        for (const char separator : {'\t', ',', ';', '|'}) {
            separator_ = separator;
            names_.clear();
            split_row(skipped);
            const std::pair counts(name_columns(columns), cells_.size());
            if (counts > most_named_and_cells) {
                most_named_and_cells = counts;
                best = separator;
            }
        }
        separator_ = best;
        names_.clear();
        const size_t spanned = split_row(skipped);
        name_columns(columns);
        if (!is_header()) continue;
        header_ = cells_;
        for (size_t i = 0; i < skipped + spanned; ++i) lines_.next();
        return true;
    }
    return false;
}

size_t TableReader::name_columns(const std::vector<Column>& columns) {
    std::vector<std::string> keys(cells_.size());
    std::ranges::transform(cells_, keys.begin(), name_key);
    names_.assign(keys.size(), {});
    size_t named = 0;
    for (const Column& column : columns) {
        for (const std::string_view heading : split_list(column.headings, " ")) {
            const size_t index = std::ranges::find(keys, heading) - keys.begin();
            if (index == keys.size() || !names_[index].empty()) continue;
            names_[index] = column.name;
            ++named;
            break;
        }
    }
    return named;
}

void TableReader::assume_layout(char separator, std::vector<std::string_view> names) {
    separator_ = separator;
    names_ = std::move(names);
}

bool TableReader::has(std::string_view column) const {
    return std::ranges::find(names_, column) != names_.end();
}

std::vector<std::string> TableReader::unused_headings() const {
    std::vector<std::string> unused;
    for (size_t i = 0; i < header_.size(); ++i) {
        if (names_[i].empty() && !header_[i].empty()) unused.push_back(header_[i]);
    }
    return unused;
}

// A caption may start "# p<0.05", so a line that fills the columns is a row, unless that would be its id.
bool TableReader::is_comment(std::string_view line) const {
    if (!cells_[0].starts_with("# ") && !cells_[0].starts_with("```")) return false;
    if (std::all_of(cells_.begin() + 1, cells_.end(), [](const std::string& cell) { return cell.empty(); }))
        return true;
    return !line.starts_with('"') && (cells_.size() > names_.size() || names_[0] == "id");
}

bool TableReader::next() {
    while (lines_.peek() != nullptr) {
        line_number_ = lines_.number() + 1;
        const size_t spanned = split_row(0);
        const bool is_skipped = is_comment(*lines_.peek());
        for (size_t i = 0; i < spanned; ++i) lines_.next();
        if (doubts_ && is_skipped && cells_.size() > 1 && !cells_[1].empty())
            doubts_(line_number_, "the line starts with \"# \", and is taken for a comment");
        if (doubts_ && !is_skipped && has_open_quote_)
            doubts_(line_number_, "an open quote is not closed in its row, and is taken for text");
        // Files joined end to end repeat their header.
        if (!is_skipped && cells_ != header_ && !std::ranges::all_of(cells_, &std::string::empty))
            return true;
    }
    return false;
}

std::string_view TableReader::certain(std::string_view column) const {
    const bool is_in_place =
        lines_.number() == line_number_ && (names_[0] == column || cells_.size() == names_.size());
    return is_in_place && is_utf8((*this)[column]) ? (*this)[column] : "";
}

void TableReader::check_row() const {
    for (size_t i = 0; i < cells_.size(); ++i) {
        require_utf8(cells_[i]);
        if (i < names_.size() || cells_[i].empty()) continue;
        throw Error(
            fmt::format("the row has {} cells but the table has {} columns; put quotes around a cell "
                        "that holds the separator",
                        cells_.size(), names_.size()));
    }
}

std::string_view TableReader::operator[](std::string_view column) const {
    const size_t index = std::ranges::find(names_, column) - names_.begin();
    return index < std::min(names_.size(), cells_.size()) ? cells_[index] : std::string_view();
}

size_t TableReader::split_row(size_t skipped) {
    cells_.clear();
    has_open_quote_ = false;
    size_t line = skipped;
    for (size_t offset = 0; offset <= lines_.peek(line)->size(); ++offset) {
        if (const auto cell = quoted_cell(line, offset)) {
            cells_.emplace_back(trimmed(*cell));
            continue;
        }
        const std::string_view text = *lines_.peek(line);
        const size_t end = std::min(text.find(separator_, offset), text.size());
        cells_.emplace_back(trimmed(text.substr(offset, end - offset)));
        offset = end;
    }
    return line - skipped + 1;
}

// An open quote may meet another some rows on, such as an inch mark. The text between then has a row's worth
// of separators for each line break. Those of prose, which have a space after them or stand in a number, do
// not count.
bool TableReader::swallows_rows(std::string_view cell) const {
    const size_t breaks = split_list(cell, "\n").size() - 1;
    if (breaks == 0 || trimmed(cell).empty() || names_.size() < 2) return false;
    size_t separators = 0;
    for (size_t at = 1; at + 1 < cell.size(); ++at) {
        const bool is_in_number =
            is_digit(cell[at - 1]) && at + 3 < cell.size() && is_number(cell.substr(at + 1, 3));
        separators +=
            cell[at] == separator_ && (separator_ == '\t' || (cell[at + 1] != ' ' && !is_in_number));
    }
    // Tabs are not prose at all, so one for each line break is enough.
    return separators >= breaks * (separator_ == '\t' ? 1 : names_.size() - 1);
}

// A cell is quoted only if its closing quote ends it. Otherwise the quote is part of the text, as in
// tab-separated files that no spreadsheet wrote.
std::optional<std::string> TableReader::quoted_cell(size_t& line, size_t& offset) {
    size_t at = lines_.peek(line)->find_first_not_of(' ', offset);
    if (at == std::string::npos || (*lines_.peek(line))[at++] != '"') return {};
    std::string cell;
    for (size_t last = line; last < line + most_lines_in_cell && lines_.peek(last); ++last, at = 0) {
        const std::string& text = *lines_.peek(last);
        for (; at < text.size(); ++at) {
            if (text[at] != '"' || text[++at] == '"') {
                cell += text[at];
                continue;
            }
            at = std::min(text.find_first_not_of(' ', at), text.size());
            if (at < text.size() && text[at] != separator_) {
                has_open_quote_ = has_open_quote_ || last > line;
                return {};
            }
            if (last > line && swallows_rows(cell)) {
                has_open_quote_ = true;
                return {};
            }
            line = last;
            offset = at;
            return cell;
        }
        cell += '\n';
    }
    has_open_quote_ = true;
    return {};
}

}  // namespace fovea::readers
