#include "fovea/duplicates.h"

#include <climits>

#include "fovea/error.h"
#include "fovea/panel_copies.h"
#include "fovea/read_figures.h"
#include "fovea/searcher.h"
#include "ordered_work.h"

namespace fovea {
namespace {

const Filters retracted_or_not{{"retracted", {"yes", "no"}}};

// Calls `use` with the figure's image, or else with its thumbnail.
template <class Use>
auto with_picture(const StoredFigure& stored, const Use& use) {
    try {
        return use(AnalysedImage{read_image_file(stored.figure.image), stored.analysis});
    } catch (const Error&) {
        return use(AnalysedImage{stored.analysis.thumbnail, stored.analysis});
    }
}

std::string draw_duplicate(const StoredFigure& left, const StoredFigure& right, const Duplicate& duplicate) {
    return with_picture(left, [&](const AnalysedImage& first) {
        return with_picture(right, [&](const AnalysedImage& second) {
            return draw_pair_png(first, duplicate.places[0].box, second, duplicate.places[1].box);
        });
    });
}

bool is_same_place(const Duplicate::Place& a, const Duplicate::Place& b) {
    return a.id == b.id && intersection(a.box, b.box).area() > std::min(a.box.area(), b.box.area()) / 2;
}

std::vector<Duplicate> duplicates_of(const Searcher& searcher, const std::string& id, bool draws) {
    const std::optional<StoredFigure> stored = searcher.find(id);
    if (!stored) return {};
    const std::string& article = stored->figure.article;
    std::vector<Duplicate> found;
    for (const Example& panel : with_picture(*stored, panels_to_seek)) {
        const SearchRequest request{.filters = retracted_or_not,
                                    .image = {.examples = {panel}},
                                    .limit = UINT_MAX,
                                    .sources_only = true};
        for (const Hit& hit : searcher.search(request).hits) {
            if (!hit.source || hit.id == id || (!article.empty() && hit.figure.article == article)) continue;
            Duplicate& duplicate =
                found.emplace_back(Duplicate{{{{id, article, hit.source->in_example},
                                               {hit.id, hit.figure.article, hit.source->in_figure}}},
                                             hit.source->is_mirrored});
            if (const std::optional<StoredFigure> other = draws ? searcher.find(hit.id) : std::nullopt)
                duplicate.drawing = draw_duplicate(*stored, *other, duplicate);
        }
    }
    return found;
}

}  // namespace

void find_duplicates(const std::filesystem::path& index, const DuplicateOptions& options,
                     const std::function<void(const Duplicate&)>& on_duplicate) {
    const Searcher searcher(index);
    SearchRequest listing{.filters = options.filters, .limit = UINT_MAX, .details = false};
    listing.filters.insert(retracted_or_not.begin(), retracted_or_not.end());
    listing.filters["has_image"] = {"yes"};

    // Most pairs are found again from their other side.
    std::multimap<std::pair<std::string, std::string>, std::array<Duplicate::Place, 2>> reported;
    const auto report = [&](const Duplicate& duplicate) {
        const auto& [here, there] = duplicate.places;
        for (auto [entry, end] = reported.equal_range({there.id, here.id}); entry != end; ++entry) {
            if (is_same_place(entry->second[0], there) && is_same_place(entry->second[1], here)) return;
        }
        reported.emplace(std::pair(here.id, there.id), duplicate.places);
        on_duplicate(duplicate);
    };
    OrderedWork work(options.jobs);
    for (const Hit& hit : searcher.search(listing).hits) {
        work.add([&, id = hit.id] {
            return [&report, found = duplicates_of(searcher, id, options.draws)] {
                std::ranges::for_each(found, report);
            };
        });
    }
    work.finish();
}

}  // namespace fovea
