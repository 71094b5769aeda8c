#include <fmt/format.h>

#include <algorithm>

#include "fovea/error.h"
#include "fovea/plain_text.h"
#include "readers/figure_outlet.h"
#include "readers/reader.h"
#include "readers/record_fields.h"

namespace fovea::readers {
namespace {

Figure figure_of_row(const TableReader& table, const Document& document) {
    table.check_row();
    Figure figure;
    for (const Column& column : record_columns()) {
        const std::string_view cell = table[column.name];
        if (!is_list_field(column.name)) {
            set_field(figure, column.name, cell);
            continue;
        }
        for (const std::string_view item : split_list(cell, column.name == "mentions" ? "|\n" : "|;\n"))
            set_field(figure, column.name, item);
    }
    std::ranges::replace(figure.image, '\\', '/');
    if (!table.has("image") && !figure.id.empty() && figure.id.find('/') == std::string::npos)
        figure.image = document.tree.find_image(document.folder(), figure.id);
    // A PDF that is named after the id may be the whole article.
    if (!table.has("image") && !is_image(figure.image)) figure.image.clear();
    if (figure.image.empty() && (figure.caption + figure.title + figure.abstract).empty())
        throw Error("the row has no image, caption, title or abstract");
    return figure;
}

bool read_manifest(const Document& document, FigureOutlet& outlet) {
    LineReader lines(document.tree.open(document.path));
    TableReader table(
        lines, [&](size_t line, const std::string& doubt) { outlet.warn(document.origin(line), doubt); });
    const auto is_header = [&] {
        const bool has_text = table.has("caption") || table.has("title") || table.has("abstract");
        return table.has("id") + table.has("image") + has_text >= 2;
    };
    if (!table.find_header(record_columns(), is_header)) {
        if (reader_for(document.path) == nullptr) return false;
        throw Error("no header row names two of the columns \"id\", \"image\" and \"caption\"");
    }
    for (const std::string& heading : table.unused_headings())
        outlet.warn_once(document.origin(lines.number()),
                         fmt::format("the column \"{}\" is not read", heading));
    if (!table.next()) throw Error("it has a header but no rows");
    do {
        try {
            outlet.add_record(figure_of_row(table, document), document, table.line_number());
        } catch (const Error& error) {
            outlet.refuse(document, table.line_number(), error.what(), std::string(table.certain("id")));
        }
    } while (table.next());
    return true;
}

}  // namespace

extern const Reader manifest_reader{
    .extensions = ".csv .tsv",
    .read = read_manifest,
    .other_format = "it is not an article, archive, manifest or image of a known format"};

}  // namespace fovea::readers
