#pragma once

#include <fmt/format.h>

#include <random>

#include "fovea/bytes.h"
#include "fovea/index_condition.h"
#include "fovea/index_figures.h"
#include "fovea/index_upkeep.h"
#include "fovea/index_writer.h"
#include "fovea/searcher.h"
#include "support/files.h"

namespace fovea::test {

namespace fs = std::filesystem;

/// A GIF of 32 x 32 random black and white pixels. Each is a literal code after a clear code.
inline std::string picture(unsigned seed) {
    std::string gif("GIF87a\x20\0\x20\0\x80\0\0\0\0\0\xFF\xFF\xFF,\0\0\0\0\x20\0\x20\0\0\x07", 30);
    std::mt19937 random(seed);
    for (int row = 0; row < 32; ++row) {
        gif += static_cast<char>(64);
        for (int column = 0; column < 32; ++column) gif += {'\x80', static_cast<char>(random() % 2)};
    }
    return gif + std::string("\x01\x81\0;", 4);
}

struct JatsArticle {
    std::string pmc, pmid, doi, word = "alpha";
    int figures = 1;
    std::string more_ids;

    /// Figure N has the id fN and the image gN.gif.
    std::string xml() const {
        std::string text = "<article><front><article-meta>" + more_ids;
        for (const auto& [type, id] : {std::pair{"pmc", pmc}, {"pmid", pmid}, {"doi", doi}}) {
            if (!id.empty()) text += fmt::format("<article-id pub-id-type='{}'>{}</article-id>", type, id);
        }
        text += "</article-meta></front><body>";
        for (int i = 1; i <= figures; ++i)
            text += fmt::format(
                "<fig id='f{0}'><caption><p>{1}</p></caption><graphic href='g{0}.gif'/></fig>", i, word);
        return text + "</body></article>";
    }
};

/// An index, and sources to update it from. Paths are relative to the scratch folder.
struct Library {
    IndexReport index(const std::vector<fs::path>& inputs, IndexOptions options = {}) {
        std::vector<fs::path> paths;
        paths.reserve(inputs.size());
        for (const fs::path& input : inputs) paths.push_back(folder / input);
        refusals.clear();
        options.on_refusal = [&](const std::string& origin, const std::string& cause) {
            refusals += origin + ": " + cause + '\n';
        };
        IndexReport report = index_figures(target, paths, options);
        BOOST_TEST(check_index(target).empty());
        return report;
    }

    void write_package(const fs::path& name, const JatsArticle& article) {
        folder.write(name / "a.xml", article.xml());
        for (int i = 1; i <= article.figures; ++i)
            folder.write(name / fmt::format("g{}.gif", i), picture(++pictures));
    }

    /// In order of id, each followed by a space.
    std::string ids(const std::string& query = "") const {
        std::set<std::string> found;
        for (const Hit& hit : Searcher(target).search({.text = query, .limit = 1000}).hits)
            found.insert(hit.id + ' ');
        return fmt::to_string(fmt::join(found, ""));
    }

    StoredFigure stored(const std::string& id) const {
        return Searcher(target).find(id).value_or(StoredFigure());
    }

    /// Changes a stored analysis, as if another build had made it.
    void edit(const std::string& id, const std::function<void(Analysis&)>& change) const {
        IndexWriter writer(target);
        const IndexedFigure indexed = writer.read(index_format::find_document(writer.database(), id));
        Analysis analysis = writer.analysis_of(indexed.docid);
        change(analysis);
        writer.put(writer.prepare(indexed.figure, analysis, indexed.provenance));
        writer.commit();
    }

    /// A thumbnail that only a new analysis of the image would replace.
    void mark(const std::string& id) const {
        edit(id, [](Analysis& analysis) { analysis.thumbnail = "marked"; });
    }
    bool is_marked(const std::string& id) const { return Searcher(target).thumbnail(id) == "marked"; }

    ScratchFolder folder;
    fs::path target = folder / "index";
    std::string refusals;
    unsigned pictures = 0;
};

}  // namespace fovea::test
