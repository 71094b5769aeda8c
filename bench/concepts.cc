// Scores concept tagging against BC5CDR: the set of MeSH ids found in each abstract, against its curators'
// set. usage: bench_concepts MESH_TSV PUBTATOR_FILE
#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include "fovea/read_vocabulary.h"
#include "fovea/tagged_text.h"
#include "fovea/vocabulary_builder.h"

using namespace fovea;

namespace {

using Ids = std::set<std::string, std::less<>>;

struct Abstract {
    std::string text;
    Ids curated;
};

std::map<std::string, Abstract> read_pubtator(const char* path) {
    std::map<std::string, Abstract> abstracts;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        const size_t end = line.find_first_of("|\t");
        if (end == std::string::npos) continue;
        Abstract& abstract = abstracts[line.substr(0, end)];
        if (line[end] == '|') {
            abstract.text += line.substr(end + 3) + '\n';
            continue;
        }
        std::vector<std::string> cells;
        std::istringstream row(line);
        for (std::string cell; std::getline(row, cell, '\t');) cells.push_back(cell);
        std::istringstream ids(cells.size() > 5 ? cells[5] : "");
        for (std::string id; std::getline(ids, id, '|');) {
            if (id != "-1") abstract.curated.insert(id);
        }
    }
    return abstracts;
}

// MeSH files mental disorders apart from the other diseases.
bool is_disease_or_chemical(const Concept& found) {
    return std::ranges::any_of(found.categories, [](std::string_view tree) {
        return tree[0] == 'C' || tree[0] == 'D' || tree == "F03";
    });
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        fmt::print(stderr, "usage: bench_concepts MESH_TSV PUBTATOR_FILE\n");
        return 2;
    }
    VocabularyBuilder builder;
    read_vocabulary(argv[1], builder);
    const Vocabularies vocabularies{{}, std::move(builder).compile("")};
    const Vocabulary& mesh = vocabularies.supplied;
    Ids in_trees;
    for (ConceptNumber number = 0; number < mesh.size(); ++number) {
        if (is_disease_or_chemical(mesh.at(number))) in_trees.emplace(mesh.id(number));
    }
    double right = 0, found = 0, curated = 0, findable = 0;
    for (const auto& [pmid, abstract] : read_pubtator(argv[2])) {
        const std::vector<Token> tokens = tokenize(abstract.text);
        Abbreviations abbreviations;
        find_abbreviations(tokens, abbreviations);
        Ids ids;
        for (const ConceptSpan& span : tag_text(tokens, vocabularies, abbreviations).supplied) {
            if (in_trees.contains(mesh.id(span.number))) ids.emplace(mesh.id(span.number));
        }
        found += ids.size();
        curated += abstract.curated.size();
        for (const std::string& id : abstract.curated) {
            right += ids.count(id);
            findable += in_trees.count(id);
        }
    }
    for (const auto& [name, wanted] : {std::pair{"curated ids in those trees of this vocabulary", findable},
                                       {"all curated ids", curated}}) {
        fmt::print("{}: precision {:.3f}, recall {:.3f}, F1 {:.3f}\n", name, right / found, right / wanted,
                   2 * right / (found + wanted));
    }
}
