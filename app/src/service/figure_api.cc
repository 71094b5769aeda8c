#include "service/figure_api.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "analysis_json.h"
#include "fovea/image_file.h"
#include "fovea/image_reference.h"
#include "fovea/read_figures.h"
#include "fovea/svg_layer.h"
#include "fovea/url_text.h"
#include "hit_json.h"

namespace fovea::app {
namespace {

using Json = nlohmann::ordered_json;

/// The one image of a POST, or nothing if the request names a figure instead.
std::optional<std::string> take_upload(Parameters& parameters) {
    std::vector<std::string> images = parameters.take_images();
    if (images.size() > 1) throw RequestError("give one 'image'");
    return images.empty() ? std::nullopt : std::optional(std::move(images[0]));
}

[[noreturn]] void refuse_imageless(const std::string& id) {
    throw HttpError(404, fmt::format("no figure with an image has the id '{:.200}'", id));
}

}  // namespace

std::string picture_address(std::string_view kind, std::string_view id) {
    return fmt::format("api/v1/{}?id={}", kind, url_encoded(id));
}

std::string page_address(std::string_view id, const Figure& figure) {
    if (figure.page == 0 || figure.image.find("#page=") == std::string::npos) return "";
    return fmt::format("{}#page={}", picture_address("page", id), figure.page);
}

std::optional<std::string> source_image(const StoredFigure& stored) {
    try {
        std::string bytes = read_image_file(stored.figure.image);
        return image_media_type(bytes) ? std::optional(std::move(bytes)) : std::nullopt;
    } catch (const Error&) {
        return {};
    }
}

StoredFigure FigureApi::find(const std::string& id) const {
    std::optional<StoredFigure> stored = searcher_.find(id);
    if (!stored) throw HttpError(404, fmt::format("no figure has the id '{:.200}'", id));
    return std::move(*stored);
}

Reply FigureApi::figure(Parameters& parameters) {
    const std::string id = parameters.take_required("id");
    parameters.refuse_the_rest();
    auto [figure, analysis] = find(id);
    const std::string page = page_address(id, figure);
    figure.image.clear();  // A path on the server is not the client's business.
    Json json = Json::parse(figure_to_json(figure));
    if (!page.empty()) json["page_url"] = page;
    if (!analysis.modality.empty()) json["modality"] = likeliest(analysis.modality);
    if (!analysis.utility.empty()) json["utility"] = likeliest(analysis.utility);
    if (analysis.has_image()) {
        json.update({{"width", analysis.width},
                     {"height", analysis.height},
                     {"thumbnail", picture_address("thumbnail", id)},
                     {"image", picture_address("image", id)}});
    }
    json["panels"] = json["pointers"] = Json::array();
    for (const Panel& panel : analysis.panels)
        json["panels"].push_back({{"box", box_to_json(panel.box)},
                                  {"label", panel.label},
                                  {"caption", panel.caption},
                                  {"type", likeliest(panel.types)}});
    for (const Pointer& pointer : analysis.pointers) json["pointers"].push_back(pointer_to_json(pointer));
    return {dump_json(json)};
}

Reply FigureApi::thumbnail(Parameters& parameters) {
    const std::string id = parameters.take_required("id");
    parameters.refuse_the_rest();
    std::string jpeg = searcher_.thumbnail(id);
    if (jpeg.empty()) refuse_imageless(id);
    return {std::move(jpeg), "image/jpeg", true};
}

Reply FigureApi::image(Parameters& parameters) {
    const std::optional<std::string> upload = take_upload(parameters);
    const std::string id = upload ? "" : parameters.take_required("id");
    parameters.refuse_the_rest();
    if (upload) return {blaming_the_request([&] { return showable_image(*upload).bytes; }), "image/jpeg"};
    StoredFigure stored = find(id);
    if (!stored.analysis.has_image()) refuse_imageless(id);
    const std::optional<std::string> source = source_image(stored);
    return {source ? showable_image(*source).bytes : std::move(stored.analysis.thumbnail), "image/jpeg",
            true};
}

Reply FigureApi::page(Parameters& parameters) {
    const std::string id = parameters.take_required("id");
    parameters.refuse_the_rest();
    const Figure figure = find(id).figure;
    const ImageReference reference = ImageReference::parse(figure.image);
    if (!reference.place || !image_exists(figure.image))
        throw HttpError(
            404, fmt::format(
                     "the figure '{:.200}' is not in a PDF, or that is no longer where it was indexed", id));
    const HeldBytes pdf = pdf_of(reference);
    // The owner chose to publish figures. Only a licence says that the whole article may be handed out.
    const bool is_open = figure.license.starts_with("CC") || figure.license == "public domain";
    constexpr size_t largest_sent = 50'000'000;
    if (is_open && pdf.view.size() <= largest_sent) return {std::string(pdf.view), "application/pdf", true};
    return {showable_image(draw_pdf_place(pdf.view, {reference.place->page})).bytes, "image/jpeg", true};
}

Reply FigureApi::layer(Parameters& parameters) {
    const std::optional<std::string> upload = take_upload(parameters);
    const std::string id = upload ? "" : parameters.take_required("id");
    SvgOptions options{parameters.take_flag("embed", true), parameters.take_flag("histograms")};
    parameters.refuse_the_rest();
    if (upload) return {blaming_the_request([&] { return svg_layer(*upload, options); }), "image/svg+xml"};
    const StoredFigure stored = find(id);
    if (!stored.analysis.has_image()) refuse_imageless(id);
    const std::optional<std::string> source = source_image(stored);
    if (!source)
        throw HttpError(404,
                        "segments need the figure's image file, which is no longer where it was indexed");
    options.pointers = &stored.analysis.pointers;
    return {svg_layer(*source, options), "image/svg+xml", true};
}

Reply FigureApi::health(Parameters& parameters) {
    parameters.refuse_the_rest();
    return {
        dump_json({{"status", "ok"}, {"version", FOVEA_VERSION}, {"figures", searcher_.summary().figures}})};
}

}  // namespace fovea::app
