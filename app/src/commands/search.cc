#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "command.h"
#include "example_file.h"
#include "fovea/error.h"
#include "fovea/facet_table.h"
#include "fovea/own_vectors.h"
#include "fovea/searcher.h"
#include "hit_json.h"
#include "result_text.h"

namespace fovea::app {
namespace {

std::string index_path, ranking = "fused", order = "relevance", weights_path, embedding;
std::vector<std::string> words, images, boxes, filters;
SearchRequest request;
bool as_json = false, explain = false;

Box parse_box(const std::string& text) {
    Box box;
    int used = 0;
    const int read =
        std::sscanf(text.c_str(), "%f ,%f ,%f ,%f %n", &box.x0, &box.y0, &box.x1, &box.y1, &used);
    if (read != 4 || static_cast<size_t>(used) != text.size() || !std::isfinite(box.width() + box.height())) {
        throw RequestError("the box '" + text + "' is not X0,Y0,X1,Y1");
    }
    return box;
}

Status search() {
    if (!boxes.empty() && boxes.size() != images.size())
        throw RequestError("give one --box for each --image, or none");
    check_example_count(images.size() + request.like.size() + request.unlike.size());
    for (const std::string& word : words) request.text += (request.text.empty() ? "" : " ") + word;
    request.image.ranking = ranking_named(ranking);
    request.filters = parse_filters(filters);
    request.order = order_named(order);
    request.use(read_weights(weights_path));
    request.embedding = parse_embedding(embedding);
    const bool has_example = !images.empty() || !request.like.empty() || !request.embedding.empty();
    if (request.text.empty() && !has_example && filters.empty() && request.required_words.empty() &&
        !request.facets) {
        throw RequestError("give some text, --image, --like or --filter");
    }
    if (request.text.empty() && has_example && request.image.ranking == Ranking::text) {
        throw RequestError("--ranking text needs some text");
    }
    for (size_t i = 0; i < images.size(); ++i) {
        add_example_file(request, images[i],
                         boxes.empty() ? std::nullopt : std::optional(parse_box(boxes[i])));
    }
    const SearchResult result = Searcher(index_path).search(request);
    if (as_json) {
        fmt::print("{}\n", dump_json(result_to_json(result)));
    } else {
        print_result(result, request.offset, explain);
    }
    return succeeded;
}

const Command command(
    "search", "Search by text, by example images, or both",
    "fovea search idx \"CT of a liver lesion\" --image mine.jpg --box 120,80,200,150",
    {{"INDEX", &index_path, "An index folder, or a stub file that lists shards", true},
     {"TEXT", &words, "Words, \"phrases\", AND, OR, NOT, caption:word, pointed:word, modality:ct"},
     {"--image", &images, "An example image; may be repeated"},
     {"--box", &boxes, "X0,Y0,X1,Y1: the region of the example that matters"},
     {"--like", &request.like, "An indexed figure as an example; may be repeated"},
     {"--unlike", &request.unlike, "An indexed figure that is not what you want; may be repeated"},
     {"--embedding", &embedding, "A vector, as [0.1, -0.3, ...], to compare with those of the records"},
     {"--ranking",
      &ranking,
      "How examples re-rank the text hits",
      false,
      {ranking_names.begin(), ranking_names.end()}},
     {"--descriptor", &request.image.descriptor,
      "Compare by lab, gist, phog, gist+r, phog+r or one kept with --store"},
     {"--require", &request.required_words, "Words that every hit must have; may be repeated"},
     {"--filter", &filters, "NAME=VALUE: " + filter_names()},
     {"--facets", &request.facets, "Count the hits by each value of the filters"},
     {"--group", &request.group_by_article, "One hit for each article"},
     {"--sort",
      &order,
      "The order of a search without examples",
      false,
      {order_names.begin(), order_names.end()}},
     {"--weights", &weights_path, "A file of weights, as 'fovea tune' writes"},
     {"--limit", &request.limit, "Hits to show"},
     {"--offset", &request.offset, "Hits to skip"},
     {"--depth", &request.depth, "Text hits to re-rank"},
     {"--exhaustive", &request.exhaustive, "Score every figure in a search by image alone"},
     {"--explain", &explain, "Show how the query was understood, and the parts of each score"},
     {"--json", &as_json, "Print one JSON object"}},
    search);

}  // namespace
}  // namespace fovea::app
