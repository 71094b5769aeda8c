#include "readers/editions.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "fovea/plain_text.h"

namespace fovea::readers {
namespace {

/// FNV-1a. Ids are made from it, so it must never change.
std::uint64_t fingerprint(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const unsigned char c : text) hash = (hash ^ c) * 0x100000001b3;
    return hash;
}

/// Without the extensions that are no version number: "PMC1.2" from "PMC1.2.tar.gz".
std::string bare_name(const fs::path& path) {
    fs::path name = path.filename();
    for (const std::string_view ending :
         {".gz", ".bz2", ".xz", ".zst", ".tar", ".tgz", ".zip", ".xml", ".nxml", ".meca", ".pdf", ".full"}) {
        if (lower_case(name.extension().native()) == ending) name = name.stem();
    }
    return lower_case(name.native());
}

/// 2 for "elife-00123-v2".
unsigned suffixed_version(std::string_view name) {
    const size_t mark = name.rfind('v');
    if (mark == std::string::npos || mark == 0 || is_letter(name[mark - 1])) return 0;
    return is_number(name.substr(mark + 1)) ? version_number(name.substr(mark + 1)) : 0;
}

}  // namespace

std::vector<std::string> article_ids(const Article& article, const Document& document) {
    const Figure& shared = article.shared;
    std::vector<std::string> ids;
    if (!shared.article.empty()) ids.push_back(shared.article);
    if (!shared.doi.empty()) ids.push_back(as_id(shared.doi));
    if (!shared.pmid.empty()) ids.push_back("PMID" + as_id(shared.pmid));
    // Without a title the hash is of the file's name, which is no evidence that two articles are one.
    if (shared.title.empty() && !ids.empty()) return ids;
    std::string citation =
        shared.title + shared.journal + shared.date + (shared.authors.empty() ? "" : shared.authors[0]);
    if (shared.title.empty()) citation += document.folder().filename() / document.path.filename();
    // What was taken for a PDF's title may be a masthead that others share.
    if (article.is_pdf && !article.figures.empty()) citation += article.figures[0].caption;
    ids.push_back(fmt::format("article-{:016x}", fingerprint(citation)));
    return ids;
}

unsigned version_in_name(const fs::path& file, const std::string& own_pmc_id, bool is_alone) {
    const std::string name = bare_name(file), folder = bare_name(file.parent_path());
    for (const std::string& part : {name, folder}) {
        if (pmc_version(part) > 0 && pmc_id(part) == own_pmc_id) return pmc_version(part);
    }
    if (!is_alone) return 0;
    // "corpus-v2/" numbers the corpus, so a folder counts only if it is named after the article.
    return suffixed_version(name) > 0 || !folder.starts_with(name + '-') ? suffixed_version(name)
                                                                         : suffixed_version(folder);
}

void Editions::add(const Article& article, const Document& document) {
    const std::vector<std::string> ids = article_ids(article, document);
    copies_.push_back({ids[0], document.folder(), article.edition});
    for (size_t i = 1; i < ids.size(); ++i) {
        std::vector<std::string>& better = better_ids_[lower_case(ids[i])];
        // An article has at most three better ids, so a fourth already shows that this one is shared.
        if (better.size() < 4 && std::ranges::count(better, ids[0]) == 0) better.push_back(ids[0]);
    }
}

void Editions::add(const PmcMetadata& metadata, const Document& document) {
    descriptions_.emplace(metadata.pmc_id, Description{metadata, document.folder()});
}

bool Editions::is_shared_doi(const Figure& printed) {
    const std::string title = name_key(printed.title).substr(0, 20);
    return !printed.doi.empty() &&
           printed_titles_.try_emplace(lower_case(printed.doi), title).first->second != title;
}

void Editions::settle() {
    for (const Copy& copy : std::exchange(copies_, {})) {
        const auto [choice, rank] = assess(copy);
        Rank& best = best_ranks_[lower_case(choice.id)];
        best = std::max(best, rank);
    }
}

Editions::Choice Editions::choose(const Article& article, const Document& document) const {
    auto [choice, rank] = assess({article_ids(article, document)[0], document.folder(), article.edition});
    const auto best = best_ranks_.find(lower_case(choice.id));
    choice.is_superseded = best != best_ranks_.end() && rank < best->second;
    return choice;
}

std::pair<Editions::Choice, Editions::Rank> Editions::assess(const Copy& copy) const {
    Choice choice{best_id(copy.id), copy.edition};
    if (const PmcMetadata* metadata = metadata_of(copy)) {
        choice.edition = {copy.edition.is_published && !metadata->is_manuscript, metadata->version};
        choice.license_code = metadata->license_code;
    }
    return {choice,
            {choice.edition.is_published, copy.id.starts_with("PMC"), choice.edition.version,
             lower_case(copy.id) == lower_case(choice.id)}};
}

// The JSON of its version, wherever that is; else, if its version is unknown, the only one beside it.
const PmcMetadata* Editions::metadata_of(const Copy& copy) const {
    const PmcMetadata *beside = nullptr, *of_version = nullptr;
    size_t neighbours = 0;
    for (auto [found, end] = descriptions_.equal_range(copy.id); found != end; ++found) {
        const auto& [metadata, folder] = found->second;
        if (metadata.version == copy.edition.version) of_version = &metadata;
        if (folder == copy.folder && ++neighbours == 1) beside = &metadata;
    }
    const bool is_numbered_by_pmc = copy.edition.version > 0 && copy.edition.version < dotted_version_step;
    return of_version != nullptr ? of_version : neighbours == 1 && !is_numbered_by_pmc ? beside : nullptr;
}

// A DOI that two PMC ids share leads to neither.
std::string Editions::best_id(const std::string& id, int steps) const {
    const auto found = better_ids_.find(lower_case(id));
    if (found == better_ids_.end() || steps == 0) return id;
    std::string best;
    for (const std::string& better : found->second) {
        const std::string resolved = best_id(better, steps - 1);
        if (!best.empty() && lower_case(best) != lower_case(resolved)) return id;
        best = resolved;
    }
    return best;
}

}  // namespace fovea::readers
