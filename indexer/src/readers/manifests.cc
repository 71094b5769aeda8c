#include <algorithm>

#include "fovea/error.h"
#include "fovea/plain_text.h"
#include "readers/figure_outlet.h"
#include "readers/table_reader.h"

namespace fovea::readers {
namespace {

const std::vector<Column> manifest_columns{
    {"id", "id figureid imageid uid"},
    {"image", "image imagepath imagefile imagename filename filepath file path name"},
    {"label", "label figurelabel"},
    {"caption", "caption figurecaption legend description text"},
    {"title", "title articletitle"},
    {"abstract", "abstract"},
    {"outcome", "outcome"},
    {"article", "article articleid pmcid"},
    {"pmid", "pmid pubmedid"},
    {"doi", "doi"},
    {"url", "url link"},
    {"journal", "journal"},
    {"article_type", "articletype"},
    {"license", "license licence"},
    {"date", "date publicationdate published year"},
    {"mentions", "mentions mention"},
    {"mesh", "mesh meshterms meshheadings"},
    {"keywords", "keywords keyword tags"},
    {"authors", "authors author"}};

Figure figure_of_row(const TableReader& table, const Document& document) {
    table.check_row();
    Figure figure;
    for (const auto& [name, member] : figure_text_fields) figure.*member = table[name];
    for (const auto& [name, member] : figure_list_fields) {
        const std::vector<std::string_view> items =
            split_list(table[name], name == "mentions" ? "|\n" : "|;\n");
        (figure.*member).assign(items.begin(), items.end());
    }
    std::ranges::replace(figure.image, '\\', '/');
    if (!table.has("id")) figure.id = figure.image;
    // Published sets often list bare names, and keep the files in images/.
    const fs::path folder = document.path.parent_path();
    const std::string& name = table.has("image") ? figure.image : figure.id;
    if (!name.empty() && document.tree.size((folder / figure.image).lexically_normal()) == 0 &&
        name.find('/') == std::string::npos) {
        if (const fs::path found = document.tree.find_image(folder, name); !found.empty())
            figure.image = found;
    }
    if (figure.image.empty() && (figure.caption + figure.title + figure.abstract).empty())
        throw Error("the row has no image, caption, title or abstract");
    return figure;
}

void add_or_refuse(const std::function<Figure()>& read, const Document& document, size_t line,
                   FigureOutlet& outlet) {
    try {
        outlet.add_record(read(), document, line);
    } catch (const Error& error) {
        outlet.refuse(origin_of(document.shown, line), error.what());
    }
}

}  // namespace

void read_json_lines(const Document& document, FigureOutlet& outlet) {
    LineReader lines(document.tree.open(document.path));
    if (lines.peek_content().empty()) throw Error("it holds no records");
    if (lines.peek_content().starts_with('[')) throw Error(json_array_advice);
    while (lines.next()) {
        if (trimmed(lines.line()).empty()) continue;
        add_or_refuse(
            [&] {
                require_utf8(lines.line());
                return figure_from_json(lines.line());
            },
            document, lines.number(), outlet);
    }
}

bool read_manifest(const Document& document, FigureOutlet& outlet) {
    LineReader lines(document.tree.open(document.path));
    TableReader table(lines);
    const auto is_header = [&] {
        const bool has_text = table.has("caption") || table.has("title") || table.has("abstract");
        return table.has("id") + table.has("image") + has_text >= 2;
    };
    if (!table.find_header(manifest_columns, is_header)) return false;
    if (!table.next()) throw Error("it has a header but no rows");
    do {
        add_or_refuse([&] { return figure_of_row(table, document); }, document, table.line_number(), outlet);
    } while (table.next());
    return true;
}

}  // namespace fovea::readers
