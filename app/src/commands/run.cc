#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "command.h"
#include "fovea/error.h"
#include "fovea/plain_text.h"
#include "fovea/searcher.h"
#include "terminal.h"
#include "topic_request.h"

namespace fovea::app {
namespace {

std::string index_path, topics_path, ranking = "fused", weights_path;
SearchRequest settings{.limit = 1000, .details = false};

// trec_eval orders by score, as a 32-bit float, and breaks ties its own way. So no two scores may be equal.
void print_run(const Topic& topic, const SearchResult& result) {
    long previous = 1'000'001;
    for (size_t i = 0; i < result.hits.size(); ++i) {
        const Hit& hit = result.hits[i];
        const std::string& id = hit.figure.article.empty() ? hit.id : hit.figure.article;
        if (hit.id.find_first_of(" \t\r\n") != std::string::npos)
            throw Error("a TREC run cannot hold the id '" + hit.id + "'");
        previous = std::min(previous - 1, static_cast<long>(hit.score * 1e6));
        fmt::print("{} Q0 {} {} {:.6f} fovea-{}\n", topic.id, as_id(id), i + 1,
                   static_cast<double>(previous) / 1e6, ranking);
    }
}

Status run() {
    settings.image.ranking = ranking_named(ranking);
    settings.use(read_weights(weights_path));
    const Searcher searcher(index_path);
    Refusals refusals;
    std::set<std::string> notes;
    for (const Topic& topic : read_topics(topics_path)) {
        try {
            const bool is_silent = topic.text.empty() && settings.image.ranking == Ranking::text;
            const SearchResult result =
                is_silent ? SearchResult() : searcher.search(topic_request(topic, settings));
            if (!result.corrected.empty())
                print_error("topic " + topic.id + " was run as: " + result.corrected);
            if (result.hits.empty()) print_error("topic " + topic.id + " has no hits");
            for (const std::string& note : result.notes) {
                if (notes.insert(note).second) print_error("topic " + topic.id + ": " + note);
            }
            print_run(topic, result);
        } catch (const RequestError& error) {
            refusals.add(topics_path + ": topic " + topic.id, error.what());
        }
    }
    return refusals.sum_up();
}

const Command command("run", "Search for each topic, and write a TREC run",
                      "fovea run idx topics.jsonl > run.txt",
                      {{"INDEX", &index_path, "An index folder, or a stub file that lists shards", true},
                       {"TOPICS", &topics_path,
                        "JSON Lines (BEIR's too), ID<TAB>TEXT, a TREC topic file or ImageCLEFmed topic XML",
                        true},
                       {"--ranking",
                        &ranking,
                        "How examples re-rank the text hits",
                        false,
                        {ranking_names.begin(), ranking_names.end()}},
                       {"--descriptor", &settings.image.descriptor,
                        "Compare by lab, gist, phog, gist+r, phog+r or one kept with --store"},
                       {"--group", &settings.group_by_article, "Rank articles, each by its best figure"},
                       {"--weights", &weights_path, "A file of weights, as 'fovea tune' writes"},
                       {"--limit", &settings.limit, "Hits for each topic"},
                       {"--depth", &settings.depth, "Text hits to re-rank"}},
                      run);

}  // namespace
}  // namespace fovea::app
