#include <fmt/format.h>

#include <array>
#include <limits>

#include "fovea/error.h"
#include "fovea/plain_text.h"
#include "readers/passage.h"
#include "readers/vocabulary_formats.h"
#include "readers/xml_reader.h"

namespace fovea::readers {
namespace {

struct OboTerm {
    std::string id, name;
    std::vector<std::string> synonyms, broader;
    bool is_wanted = false;
};

/// Up to the first of `ends` that no backslash escapes.
std::string obo_text(std::string_view value, std::string_view ends) {
    std::string text;
    for (size_t i = 0; i < value.size() && ends.find(value[i]) == std::string::npos; ++i) {
        const bool is_escape = value[i] == '\\' && i + 1 < value.size();
        const char c = value[is_escape ? ++i : i];
        text += is_escape && (c == 'n' || c == 't' || c == 'W') ? ' ' : c;
    }
    return std::string(trimmed(text));
}

void read_obo_tag(std::string_view tag, std::string_view value, OboTerm& term) {
    if (tag == "id") {
        term.id = obo_text(value, " !{");
    } else if (tag == "name") {
        term.name = obo_text(value.substr(0, value.ends_with('}') ? value.rfind(" {") : value.size()), "!");
    } else if (tag == "is_a") {
        term.broader.push_back(obo_text(value, " !{"));
    } else if (tag == "relationship" && value.starts_with("part_of ")) {
        term.broader.push_back(obo_text(trimmed(value.substr(8)), " !{"));
    } else if (tag == "is_obsolete" && value.starts_with("true")) {
        term.is_wanted = false;
    } else if (value.starts_with('"') &&
               (tag == "exact_synonym" ||
                (tag == "synonym" && value.find("\" EXACT") != std::string::npos))) {
        term.synonyms.push_back(obo_text(value.substr(1), "\""));
    }
}

void add_obo_term(const OboTerm& term, ConceptSink& sink) {
    if (!term.is_wanted || term.name.empty()) return;
    if (term.id.empty()) throw Error(fmt::format("the term \"{}\" has no id", term.name));
    sink.add_name(term.id, term.name, true);
    for (const std::string& synonym : term.synonyms) sink.add_name(term.id, synonym, false);
    for (const std::string& broader : term.broader) sink.add_broader(term.id, broader);
}

/// The first `count` cells of a row of the Rich Release Format, which has no quoting.
template <size_t count>
std::array<std::string_view, count> rrf_cells(std::string_view row) {
    std::array<std::string_view, count> cells;
    for (std::string_view& cell : cells) {
        const size_t bar = row.find('|');
        if (bar == std::string::npos)
            throw Error(fmt::format("the row has fewer than {} cells ended by \"|\"", count));
        cell = row.substr(0, bar);
        row.remove_prefix(bar + 1);
    }
    return cells;
}

void read_mrconso_row(std::string_view row, ConceptSink& sink) {
    enum : std::uint8_t {
        cui = 0,
        language = 1,
        term_status = 2,
        string_type = 4,
        is_preferred = 6,
        name = 14,
        suppress = 16
    };
    const auto cells = rrf_cells<17>(row);
    if (cells[language] != "ENG" || cells[suppress] != "N") return;
    require_utf8(cells[name]);
    sink.add_name(cells[cui], cells[name],
                  cells[term_status] == "P" && cells[string_type] == "PF" && cells[is_preferred] == "Y");
}

void read_mrsty_row(std::string_view row, ConceptSink& sink) {
    const auto [cui, type] = rrf_cells<2>(row);
    sink.add_category(cui, type);
}

// The relation is that of the second concept to the first, and every CHD row has a PAR row as its mirror.
void read_mrrel_row(std::string_view row, ConceptSink& sink) {
    enum : std::uint8_t { first = 0, relation = 3, second = 4, suppress = 14 };
    const auto cells = rrf_cells<15>(row);
    if (cells[relation] == "PAR" && cells[suppress] == "N" && cells[first] != cells[second])
        sink.add_broader(cells[first], cells[second]);
}

}  // namespace

void read_obo(LineReader& lines, ConceptSink& sink) {
    OboTerm term;
    while (lines.next()) {
        const std::string_view line = trimmed(lines.line());
        if (line.starts_with('[')) {
            add_obo_term(term, sink);
            term = {.is_wanted = line.starts_with("[Term]")};
        } else if (const size_t colon = line.find(':'); term.is_wanted && colon != std::string::npos) {
            const std::string_view tag = line.substr(0, colon);
            if (tag == "name" || tag.ends_with("synonym")) require_utf8(line);
            read_obo_tag(tag, trimmed(line.substr(colon + 1)), term);
        }
    }
    add_obo_term(term, sink);
}

void read_mesh_xml(const std::filesystem::path& file, ConceptSink& sink) {
    const auto roles = [](std::string_view, std::string_view element) {
        using enum XmlReader::Role;
        if (element == "DescriptorRecord" || element == "SupplementalRecord") return record;
        return element == "AllowableQualifiersList" ? unwanted : ordinary;
    };
    // It streams, and NLM's file of supplementary concepts may be over the limit for articles.
    read_xml(file, roles, std::numeric_limits<std::uint64_t>::max(), [&](XmlReader& xml) {
        if (xml.root() != "DescriptorRecordSet" && xml.root() != "SupplementalRecordSet")
            throw Error(fmt::format(
                "<{}> is not MeSH: expected <DescriptorRecordSet> or <SupplementalRecordSet>", xml.root()));
        MeshTree tree(sink);
        while (const pugi::xml_node record = xml.next()) {
            const std::string kind =
                xml.root().starts_with("Descriptor") ? "Descriptor" : "SupplementalRecord";
            const std::string id = text_of(record.child((kind + "UI").c_str())),
                              name = text_of(record.child((kind + "Name").c_str()));
            if (id.empty() || name.empty()) throw Error("the record has no id or no name");
            sink.add_name(id, name, true);
            for (const pugi::xml_node meaning : record.child("ConceptList").children("Concept")) {
                for (const pugi::xml_node term : meaning.child("TermList").children("Term")) {
                    if (const std::string synonym = text_of(term.child("String")); synonym != name)
                        sink.add_name(id, synonym, false);
                }
            }
            for (const pugi::xml_node number : record.child("TreeNumberList").children("TreeNumber"))
                tree.add(id, text_of(number));
            for (const pugi::xml_node heading :
                 record.child("HeadingMappedToList").children("HeadingMappedTo")) {
                const std::string broader =
                    text_of(heading.child("DescriptorReferredTo").child("DescriptorUI"));
                sink.add_broader(id, std::string_view(broader).substr(broader.starts_with('*') ? 1 : 0));
            }
        }
        tree.link();
    });
}

void read_umls_table(const std::filesystem::path& file, ConceptSink& sink) {
    const std::string name = lower_case(file.filename().native());
    const auto read_row = name.starts_with("mrsty")   ? read_mrsty_row
                          : name.starts_with("mrrel") ? read_mrrel_row
                                                      : read_mrconso_row;
    read_lines(file, [&](LineReader& lines) {
        while (lines.next()) {
            if (!trimmed(lines.line()).empty()) read_row(lines.line(), sink);
        }
    });
}

}  // namespace fovea::readers
