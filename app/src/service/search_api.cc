#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "fovea/add_example.h"
#include "fovea/analysis_bytes.h"
#include "fovea/facet_table.h"
#include "fovea/figure_vectors.h"
#include "fovea/image_file.h"
#include "fovea/own_vectors.h"
#include "hit_json.h"
#include "service/figure_api.h"

namespace fovea::app {
namespace {

constexpr unsigned most_hits = 1000, deepest_offset = 100'000, deepest_reranking = 10'000;

Selection take_selection(Parameters& parameters) {
    Selection selection{.foreground = parameters.take_flag("foreground")};
    if (const std::vector<float> box = parameters.take_numbers("box"); !box.empty()) {
        if (box.size() != 4) throw RequestError("'box' is four numbers: X0,Y0,X1,Y1");
        selection.box = {box[0], box[1], box[2], box[3]};
    }
    const std::vector<float> corners = parameters.take_numbers("polygon");
    if (corners.size() % 2 != 0) throw RequestError("'polygon' is pairs of numbers: X,Y,X,Y,...");
    for (size_t i = 0; i < corners.size(); i += 2) selection.polygon.push_back({corners[i], corners[i + 1]});
    for (const float id : parameters.take_numbers("segments")) {
        selection.segments.push_back(static_cast<int>(id));
        if (selection.segments.back() != id)
            throw RequestError("'segments' is whole numbers: ids from the SVG layer");
    }
    return selection;
}

bool is_chosen(const Selection& selection) {
    return selection.box || selection.foreground || !selection.polygon.empty() || !selection.segments.empty();
}

SearchRequest take_request(Parameters& parameters) {
    SearchRequest request;
    request.text = parameters.take("q").value_or("");
    request.required_words = parameters.take_all("require");
    for (const Facet& facet : facet_table()) {
        const std::string name(facet.name);
        if (std::vector<std::string> values = parameters.take_all(name); !values.empty())
            request.filters[name] = std::move(values);
    }
    request.image.ranking = ranking_named(parameters.take("ranking").value_or("fused"));
    request.image.descriptor = parameters.take("descriptor").value_or("");
    request.like = parameters.take_all("like");
    request.unlike = parameters.take_all("unlike");
    request.embedding = parse_embedding(parameters.take("embedding").value_or(""));
    request.offset = parameters.take_count("offset", 0, deepest_offset).value_or(request.offset);
    request.limit = parameters.take_count("limit", 0, most_hits).value_or(request.limit);
    request.depth = parameters.take_count("depth", 1, deepest_reranking).value_or(request.depth);
    request.group_by_article = parameters.take_flag("group");
    request.facets = parameters.take_flag("facets");
    request.order = order_named(parameters.take("sort").value_or("relevance"));
    return request;
}

/// From what the index holds, so no image is decoded.
Example pointer_example(const StoredFigure& stored, unsigned number) {
    const Analysis& analysis = stored.analysis;
    if (number >= analysis.pointers.size())
        throw RequestError(
            fmt::format("'pointer_index' is {}, but the figure has {} pointers, counted from 0", number,
                        analysis.pointers.size()));
    const Region& region = analysis.pointers[number].roi;
    Example example = as_example(analysis);
    example.whole = analysis.panels.at(region.panel).descriptor;
    example.regions = {region.descriptor};
    example.is_whole = false;
    const std::vector<PlacedVector> windows = figure_vectors(analysis)[window_vectors];
    if (number < windows.size() && windows[number].is_pointed) example.windows = {windows[number].vector};
    return example;
}

Selection scaled(Selection selection, float across, float down) {
    if (selection.box) selection.box = selection.box->scaled(across, down);
    for (Point& corner : selection.polygon) corner = {corner.x * across, corner.y * down};
    return selection;
}

/// The thumbnail's hash tells apart the images that one id has had.
std::string region_key(const StoredFigure& stored, const Selection& selection,
                       const std::string& descriptor) {
    const Box box = selection.box.value_or(Box());
    std::string key = fmt::format("{} {} {} {} {},{},{},{}", stored.figure.id,
                                  std::hash<std::string>()(stored.analysis.thumbnail), descriptor,
                                  selection.foreground, box.x0, box.y0, box.x1, box.y1);
    for (const Point& corner : selection.polygon) key += fmt::format(" {},{}", corner.x, corner.y);
    for (const int segment : selection.segments) key += fmt::format(" {}", segment);
    return key;
}

}  // namespace

void FigureApi::add_region_of(const StoredFigure& stored, const Selection& selection,
                              SearchRequest& request) {
    const auto describe = [&] {
        SearchRequest described{.image = {.descriptor = request.image.descriptor}};
        if (const std::optional<std::string> source = source_image(stored)) {
            add_example(described, *source, selection);
        } else {
            if (!selection.segments.empty())
                throw RequestError(
                    "'segments' needs the figure's image file, which is no longer where it was indexed");
            const ShowableImage small = showable_image(stored.analysis.thumbnail);
            add_example(described, stored.analysis.thumbnail,
                        scaled(selection, static_cast<float>(small.width) / stored.analysis.width,
                               static_cast<float>(small.height) / stored.analysis.height));
        }
        return std::move(described.image.examples.at(0));
    };
    request.image.examples.push_back(regions_.get(region_key(stored, selection, request.image.descriptor),
                                                  [&] { return blaming_the_request(describe); }));
    request.example_model = descriptor_model_id();
}

Reply FigureApi::search(Parameters& parameters) {
    SearchRequest request = take_request(parameters);
    request.use(weights_);
    const std::vector<std::string> uploads = parameters.take_images();
    const std::optional<std::string> id = parameters.take("figure");
    const std::optional<unsigned> pointer = parameters.take_count("pointer_index", 0, 1000);
    const Selection selection = take_selection(parameters);
    parameters.refuse_the_rest();
    const size_t examples = uploads.size() + (id ? 1 : 0);
    check_example_count(examples + request.like.size() + request.unlike.size());
    if (is_chosen(selection) && examples != 1)
        throw RequestError("'box', 'polygon' and 'segments' need exactly one 'image' or 'figure'");
    if (pointer && (!id || is_chosen(selection)))
        throw RequestError("'pointer_index' needs 'figure', and no other region");

    for (const std::string& upload : uploads)
        blaming_the_request([&] { add_example(request, upload, selection); });
    if (id && !pointer && !is_chosen(selection)) {
        request.like.push_back(*id);
    } else if (id) {
        const std::optional<StoredFigure> stored = searcher_.find(*id);
        if (!stored || !stored->analysis.has_image())
            throw RequestError(fmt::format("no figure with an image has the id '{:.200}'", *id));
        request.image.encoded.add_example(stored->analysis);
        if (pointer)
            request.image.examples.push_back(pointer_example(*stored, *pointer));
        else
            add_region_of(*stored, selection, request);
    }

    SearchResult result = searcher_.search(request);
    std::vector<std::string> pages;
    pages.reserve(result.hits.size());
    for (const Hit& hit : result.hits) pages.push_back(page_address(hit.id, hit.figure));
    for (Hit& hit : result.hits) hit.figure.image = hit.width > 0 ? picture_address("image", hit.id) : "";
    nlohmann::ordered_json json = result_to_json(result);
    for (size_t i = 0; i < result.hits.size(); ++i) {
        if (!pages[i].empty()) json["hits"][i]["page_url"] = pages[i];
        if (result.hits[i].width > 0)
            json["hits"][i]["thumbnail"] = picture_address("thumbnail", result.hits[i].id);
    }
    return {dump_json(json)};
}

}  // namespace fovea::app
