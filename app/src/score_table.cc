#include "score_table.h"

#include <fmt/format.h>

#include <algorithm>

#include "terminal.h"

namespace fovea::app {
namespace {

// A name comes from a user's file, and must stay text.
std::string escaped_name(std::string_view name, std::string_view format) {
    const std::string_view special = format == "latex" ? "&%$#_{}" : format == "markdown" ? "\\|*`[]<>&" : "";
    std::string text;
    for (const char c : printable(name)) {
        if (format == "latex" && std::string_view("\\~^<>|[").find(c) != std::string_view::npos)
            text += fmt::format("\\texttt{{\\char{}}}", static_cast<int>(c));
        else if (special.find(c) != std::string_view::npos)
            text += {'\\', c};
        else
            text.append(format == "csv" && c == '"' ? 2 : 1, c);
    }
    if (format != "csv") return text;
    // A spreadsheet would take it for a formula.
    if (text.find_first_of("=+-@") == 0) text.insert(0, "'");
    return text.find_first_of(",\"") == std::string::npos ? text : '"' + text + '"';
}

}  // namespace

std::string format_table(const ScoreTable& table, std::string_view format) {
    ScoreTable cells = table;
    std::vector<size_t> widths(table[0].size());
    for (size_t row = 0; row < cells.size(); ++row) {
        for (size_t column = 0; column < widths.size(); ++column) {
            std::string& cell = cells[row][column];
            if (row == 0 || column == 0) cell = escaped_name(cell, format);
            if (format == "text") widths[column] = std::max(widths[column], cell.size());
        }
    }
    std::string text = format == "latex" ? fmt::format("\\begin{{tabular}}{{l{}}}\n\\hline\n",
                                                       std::string(widths.size() - 1, 'r'))
                                         : "";
    for (std::vector<std::string>& row : cells) {
        for (size_t column = 0; column < row.size(); ++column) {
            std::string& cell = row[column];
            if (cell.size() < widths[column])
                cell.insert(column == 0 ? cell.size() : 0, widths[column] - cell.size(), ' ');
        }
        const bool is_header = &row == cells.data();
        if (format == "markdown") {
            text += fmt::format("| {} |\n", fmt::join(row, " | "));
            if (is_header)
                text += fmt::format("| --- | {} |\n",
                                    fmt::join(std::vector<std::string>(row.size() - 1, "---:"), " | "));
        } else if (format == "latex") {
            text += fmt::format("{} \\\\\n{}", fmt::join(row, " & "), is_header ? "\\hline\n" : "");
        } else {
            text += fmt::format("{}\n", fmt::join(row, format == "csv" ? "," : "  "));
        }
    }
    return format == "latex" ? text + "\\hline\n\\end{tabular}\n" : text;
}

std::vector<double> gains_of(const Evaluation& first, const Evaluation& second, double Measures::*measure) {
    std::vector<double> gains;
    gains.reserve(first.topics.size());
    for (const auto& [topic, measures] : first.topics)
        gains.push_back(second.topics.at(topic).*measure - measures.*measure);
    return gains;
}

ScoreTable comparison_table(const Evaluation& first, const Evaluation& second, const std::string& first_name,
                            const std::string& second_name) {
    ScoreTable table{
        {"measure", first_name, second_name, second_name + '-' + first_name, "better", "worse", "p"}};
    for (const auto& [name, value] : all_measures) {
        const std::vector<double> gains = gains_of(first, second, value);
        const double before = first.mean.*value, after = second.mean.*value;
        table.push_back(
            {std::string(name), fmt::format("{:.4f}", before), fmt::format("{:.4f}", after),
             fmt::format("{:+.4f}", after - before),
             std::to_string(std::ranges::count_if(gains, [](double gain) { return gain > 1e-9; })),
             std::to_string(std::ranges::count_if(gains, [](double gain) { return gain < -1e-9; })),
             fmt::format("{:.5f}", paired_p_value(gains))});
    }
    return table;
}

}  // namespace fovea::app
