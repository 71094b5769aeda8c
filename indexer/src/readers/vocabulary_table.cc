#include <utility>

#include "fovea/error.h"
#include "fovea/plain_text.h"
#include "readers/table_reader.h"
#include "readers/vocabulary_formats.h"

namespace fovea::readers {

void MeshTree::add(std::string_view id, std::string_view tree_number) {
    sink_.add_category(id, tree_number);
    ids_.emplace(tree_number, id);
}

void MeshTree::link() const {
    for (const auto& [number, id] : ids_) {
        // A part of MeSH may lack the parent and still have an ancestor.
        for (std::string_view above = number; above.find('.') != std::string::npos;) {
            above = above.substr(0, above.rfind('.'));
            const auto parent = ids_.find(above);
            if (parent == ids_.end()) continue;
            if (parent->second != id) sink_.add_broader(id, parent->second);
            break;
        }
    }
}

void read_vocabulary_table(LineReader& lines, ConceptSink& sink) {
    static const std::vector<Column> columns{
        {"id", "id conceptid cui ui descriptorui meshid classid code"},
        {"name", "name preferredname preferredlabel preferredterm descriptorname label term names"},
        {"synonyms", "synonyms synonym aliases entryterms"},
        {"broader", "broader parents parent parentid isa"},
        {"tree", "treenumbers treenumber"},
        {"categories", "categories category semantictypes semantictype"}};
    TableReader table(lines);
    if (!table.find_header(columns, [&] { return table.has("id") && table.has("name"); })) {
        require_utf8(lines.peek_content());
        throw Error(
            "no header names the columns \"id\" and \"name\"; \"synonyms\", \"broader\" and "
            "\"tree_numbers\" may follow");
    }
    MeshTree tree(sink);
    while (table.next()) {
        table.check_row();
        const std::string_view id = table["id"];
        if (id.empty()) throw Error("the row has no id");
        bool is_first = true;
        for (const auto name : split_list(table["name"], "|"))
            sink.add_name(id, name, std::exchange(is_first, false));
        if (is_first) throw Error("the row has no name");
        // Chemical names hold commas and semicolons, so those part synonyms only when followed by a space.
        for (std::string_view names : split_list(table["synonyms"], "|\n")) {
            for (size_t end = 0; (end = names.find("; ")) != std::string::npos; names.remove_prefix(end + 2))
                sink.add_name(id, names.substr(0, end), false);
            sink.add_name(id, names, false);
        }
        for (const auto broader : split_list(table["broader"], "|;,\n")) sink.add_broader(id, broader);
        for (const auto number : split_list(table["tree"], "|;, \n")) tree.add(id, number);
        for (const auto category : split_list(table["categories"], "|;\n")) sink.add_category(id, category);
    }
    tree.link();
}

}  // namespace fovea::readers
