#pragma once

#include <filesystem>

#include "fovea/analyze.h"
#include "fovea/searcher.h"
#include "service/exchange.h"
#include "service/recent_values.h"

namespace fovea::app {

/// The operations of docs/http-api.md, apart from HTTP itself. Thread-safe.
class FigureApi {
  public:
    FigureApi(const std::filesystem::path& index, const Weights& weights)
        : searcher_(index), weights_(weights) {}

    Reply search(Parameters& parameters);
    Reply open_i_search(Parameters& parameters);
    Reply figure(Parameters& parameters);
    Reply thumbnail(Parameters& parameters);
    Reply image(Parameters& parameters);
    Reply page(Parameters& parameters);
    Reply layer(Parameters& parameters);
    Reply health(Parameters& parameters);

  private:
    StoredFigure find(const std::string& id) const;
    void add_region_of(const StoredFigure& stored, const Selection& selection, SearchRequest& request);

    Searcher searcher_;
    const Weights weights_;
    /// Paging and filtering ask for the same region again and again.
    RecentValues<Example> regions_{24};
};

/// Where a figure's picture is served, relative to the service's root. `kind` is "thumbnail" or "image".
std::string picture_address(std::string_view kind, std::string_view id);

/// Where the page of a figure that is in a PDF is served. Empty for any other.
std::string page_address(std::string_view id, const Figure& figure);

/// The file that was indexed, unless it has gone or is no longer an image.
std::optional<std::string> source_image(const StoredFigure& stored);

/// Makes an Error about an image that the client sent, or about a region of it, the client's fault.
template <class Work>
auto blaming_the_request(const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        throw RequestError(error.what());
    }
}

}  // namespace fovea::app
