#include <algorithm>
#include <utility>

#include "fovea/index_upkeep.h"
#include "fovea/plain_text.h"
#include "fovea/shards.h"
#include "update/marks.h"
#include "update/refresh.h"

namespace fs = std::filesystem;

namespace fovea {
namespace {

// The keys of the articles that a user may mean by "PMC123", "pmc123.2", "PMID: 456", "456", "doi:10.1/X" or
// a link to any of them.
std::vector<std::string> keys_for_name(const std::string& name) {
    std::string text = lower_case(trimmed(name));
    const size_t doi = text.find("10.");
    if (doi != std::string::npos && text.find('/', doi) != std::string::npos &&
        (doi == 0 || !is_digit(text[doi - 1])))
        return article_keys(name, {}, text.substr(doi));
    if (text.ends_with('/')) text.pop_back();
    if (text.starts_with("http")) text.erase(0, text.rfind('/') + 1);
    const std::string key = name_key(text.substr(0, text.find('.')));
    if (key.starts_with("pmc") && is_number(key.substr(3)))
        return article_keys("PMC" + key.substr(3), {}, {});
    const std::string pmid = key.starts_with("pmid") ? key.substr(4) : text;
    return article_keys(name, is_number(pmid) ? pmid : "", {});
}

std::vector<IndexedFigure> figures_with(const IndexWriter& writer, const std::vector<std::string>& keys) {
    std::vector<IndexedFigure> figures;
    for (const std::string& key : keys) {
        for (const Xapian::docid document : writer.with_term(upkeep_terms::citation(key)))
            figures.push_back(writer.read(document));
        if (!figures.empty()) break;
    }
    return figures;
}

std::vector<std::string> with_name_key(std::vector<std::string> keys, const std::string& name) {
    keys.push_back("name:" + name);
    return keys;
}

}  // namespace

NamesReport remove_figures(const fs::path& index, const std::vector<std::string>& names) {
    IndexWriter writer(index, IndexWriter::IfMissing::refuse);
    IndexReport unused;
    migrate(writer, {}, unused);
    Marks removals = Marks::removals(writer.database());
    NamesReport report;
    for (const std::string& name : names) {
        const std::optional<IndexedFigure> one = writer.find(name);
        const std::vector<IndexedFigure> figures =
            one ? std::vector{*one} : figures_with(writer, keys_for_name(name));
        if (figures.empty() && !removals.has_any(with_name_key(keys_for_name(name), name)))
            report.unknown.push_back(name);
        for (const auto& [docid, figure, provenance, written] : figures) {
            std::vector<std::string> keys =
                one ? figure_keys(figure, provenance) : article_keys(figure.article, figure.pmid, figure.doi);
            keys.push_back(picture_key(provenance.image_hash));
            removals.add(writer, with_name_key(keys, name), name);
            report.done += writer.remove(figure.id) ? 1 : 0;
        }
    }
    writer.commit();
    return report;
}

NamesReport restore_figures(const fs::path& index, const std::vector<std::string>& names) {
    IndexWriter writer(index, IndexWriter::IfMissing::refuse);
    IndexReport unused;
    migrate(writer, {}, unused);
    refresh(writer, {}, unused);
    Marks removals = Marks::removals(writer.database());
    Marks retractions = Marks::retractions(writer.database());
    NamesReport report;
    for (const std::string& name : names) {
        const std::vector<std::string> keys = with_name_key(keys_for_name(name), name);
        // One at a time, so that undoing a removal never undoes a retraction too.
        bool is_lifted = removals.lift(writer, keys);
        if (!is_lifted) {
            is_lifted = retractions.lift(writer, keys);
            for (IndexedFigure& indexed : figures_with(writer, keys)) {
                Figure& figure = indexed.figure;
                if (!std::exchange(figure.retracted, false)) continue;
                retractions.lift(writer, article_keys(figure.article, figure.pmid, figure.doi));
                writer.put(writer.prepare(figure, writer.analysis_of(indexed.docid), indexed.provenance));
                is_lifted = true;
            }
        }
        if (is_lifted)
            ++report.done;
        else
            report.unknown.push_back(name);
    }
    writer.commit();
    return report;
}

std::vector<std::string> removed_names(const fs::path& index) {
    std::set<std::string> names;
    const Shards shards(index);
    for (const Xapian::Database& shard : shards.each) names.merge(Marks::removals(shard).names());
    return {names.begin(), names.end()};
}

}  // namespace fovea
