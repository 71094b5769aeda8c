// The native half of the Python package. Results cross as the JSON that the command line prints.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <nlohmann/json.hpp>

#include "analysis_json.h"
#include "fovea/add_example.h"
#include "fovea/bytes.h"
#include "fovea/index_figures.h"
#include "fovea/index_vectors.h"
#include "fovea/limits.h"
#include "fovea/region_source.h"
#include "fovea/searcher.h"
#include "hit_json.h"

namespace py = pybind11;
namespace fs = std::filesystem;

namespace fovea::app {
namespace {

using Strings = std::vector<std::string>;
using Corners = std::optional<std::array<float, 4>>;

Selection selection_of(const Corners& box) {
    return box ? Selection{Box{(*box)[0], (*box)[1], (*box)[2], (*box)[3]}} : Selection{};
}

py::dict index(const fs::path& folder, const std::vector<fs::path>& inputs,
               const std::vector<fs::path>& vocabularies, unsigned jobs, const std::string& encoder) {
    std::vector<std::pair<std::string, std::string>> refused, warnings;
    std::atomic<bool> stop = false;
    IndexOptions options{.vocabularies = vocabularies, .jobs = jobs, .stop = &stop, .encoder = encoder};
    options.on_refusal = [&](const std::string& origin, const std::string& cause) {
        refused.emplace_back(origin, cause);
    };
    options.on_warning = [&](const std::string& origin, const std::string& cause) {
        warnings.emplace_back(origin, cause);
    };
    options.on_progress = [&](const IndexReport&) {
        const py::gil_scoped_acquire locked;
        if (PyErr_CheckSignals() != 0) stop = true;
    };
    const IndexReport report = (py::gil_scoped_release(), index_figures(folder, inputs, options));
    if (stop) throw py::error_already_set();
    // By way of JSON, which replaces bytes that are not UTF-8.
    const auto as_python = [](const auto& value) {
        return py::module_::import("json").attr("loads")(dump_json(value));
    };
    using namespace py::literals;
    return py::dict("indexed"_a = report.indexed, "unchanged"_a = report.unchanged,
                    "removed"_a = report.removed, "added"_a = report.added, "replaced"_a = report.replaced,
                    "passed_over"_a = as_python(report.passed_over), "warnings"_a = as_python(warnings),
                    "refused"_a = as_python(refused));
}

std::string search(const Searcher& searcher, SearchRequest request, const std::string& ranking,
                   const std::string& descriptor,
                   const std::vector<std::pair<std::string, Corners>>& examples) {
    request.image.ranking = ranking_named(ranking);
    request.image.descriptor = descriptor;
    for (const auto& [image, box] : examples) add_example(request, image, selection_of(box));
    return dump_json(result_to_json(searcher.search(request)));
}

std::string analyze(const std::string& image, const std::string& caption) {
    auto json = analysis_to_json("", analyze_figure({.caption = caption}, image));
    json.erase("id");
    return dump_json(json);
}

// python3-xapian wraps the same libxapian as this module links, so one of its queries can be assigned to.
void fill_region_query(const py::object& query, const Searcher& searcher, const std::string& like,
                       const std::string& image, const Corners& box, double weight) {
    if (!py::type::of(query).is(py::module_::import("xapian").attr("Query")))
        throw py::type_error("not a xapian.Query");
    SearchRequest request;
    if (like.empty()) {
        add_example(request, image, selection_of(box));
    } else {
        request.like = {like};
    }
    const Example example = searcher.examples_of(request).examples.at(0);
    auto* source = new RegionPostingSource(
        example.regions.empty() ? std::vector{example.whole} : example.regions, weight);
    *static_cast<Xapian::Query*>(PyLong_AsVoidPtr(py::int_(query.attr("this")).ptr())) =
        Xapian::Query(source->release());
}

}  // namespace

PYBIND11_MODULE(_fovea, module) {
    static const auto& error = py::register_exception<Error>(module, "Error");
    py::register_exception<RequestError>(module, "RequestError", error);
    py::register_exception_translator([](std::exception_ptr thrown) {
        try {
            std::rethrow_exception(std::move(thrown));
        } catch (const Xapian::Error& failure) {
            PyErr_SetString(error.ptr(), failure.get_description().c_str());
        }
    });
    const py::call_guard<py::gil_scoped_release> unlocked;

    py::class_<SearchRequest>(module, "Request")
        .def(py::init([](std::string text, Strings like, Strings unlike, Filters filters, unsigned limit,
                         unsigned offset, bool facets, bool group, const std::string& order,
                         const std::string& weights) {
            SearchRequest request{.text = std::move(text),
                                  .filters = std::move(filters),
                                  .like = std::move(like),
                                  .unlike = std::move(unlike),
                                  .offset = offset,
                                  .limit = limit,
                                  .group_by_article = group,
                                  .facets = facets,
                                  .order = order_named(order)};
            request.use(weights_from_json(weights));
            return request;
        }))
        .def_readwrite("embedding", &SearchRequest::embedding);
    py::class_<Searcher>(module, "Searcher")
        .def(py::init<fs::path>())
        .def("search", search, unlocked)
        .def("thumbnail", [](const Searcher& searcher, const std::string& id) {
            return py::bytes(searcher.thumbnail(id));
        });
    module.def("read_weights", [](const fs::path& file) { return weights_to_json(read_weights(file)); });
    module.def("index", index);
    module.def("set_embeddings", [](const fs::path& folder, const Strings& ids, const py::buffer& numbers) {
        const py::buffer_info floats = numbers.request();
        const py::gil_scoped_release released;
        set_embeddings(
            folder, ids,
            {static_cast<const float*>(floats.ptr), floats.size * floats.itemsize / sizeof(float)});
    });
    module.def("analyze", analyze, unlocked);
    module.def("read_image",
               [](const fs::path& file) { return py::bytes(read_file(file, limits::image_bytes)); });
    module.def("fill_region_query", fill_region_query);
}

}  // namespace fovea::app
