#include "readers/table_reader.h"

#include <fmt/core.h>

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
            split_row(skipped);
            const std::pair counts(name_columns(columns), cells_.size());
            if (counts > most_named_and_cells) {
                most_named_and_cells = counts;
                best = separator;
            }
        }
        separator_ = best;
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

bool TableReader::next() {
    while (lines_.peek() != nullptr) {
        line_number_ = lines_.number() + 1;
        for (size_t spanned = split_row(0); spanned > 0; --spanned) lines_.next();
        const bool is_remark = cells_[0].starts_with("```") || cells_[0].starts_with("# ");
        // Files joined end to end repeat their header.
        if (!is_remark && cells_ != header_ && !std::ranges::all_of(cells_, &std::string::empty)) return true;
    }
    return false;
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
            if (at < text.size() && text[at] != separator_) return {};
            line = last;
            offset = at;
            return cell;
        }
        cell += '\n';
    }
    return {};
}

}  // namespace fovea::readers
