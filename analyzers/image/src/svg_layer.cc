#include "fovea/svg_layer.h"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <opencv2/imgproc.hpp>
#include <pugixml.hpp>
#include <sstream>

#include "figure_view.h"
#include "segmentation/salient_segments.h"

namespace fovea {
namespace {

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

void set(pugi::xml_node node, Attributes attributes) {
    for (const auto& [name, value] : attributes) node.append_attribute(name) = value.c_str();
}

pugi::xml_node add(pugi::xml_node parent, const char* name, Attributes attributes) {
    const pugi::xml_node node = parent.append_child(name);
    set(node, attributes);
    return node;
}

std::string text_of(float value) {
    return fmt::format("{:.3g}", value);
}
std::string text_of(Point p) {
    return fmt::format("{:.0f},{:.0f}", p.x, p.y);
}
std::string text_of(const Box& box) {
    return text_of(Point{box.x0, box.y0}) + ',' + text_of(Point{box.x1, box.y1});
}

std::string text_of(const Descriptor& descriptor, BinRange range) {
    std::string text;
    for (int i = 0; i < range.count; ++i)
        text += fmt::format("{}{}", i > 0 ? " " : "", descriptor.bins[range.first + i]);
    return text;
}

void add_rect(pugi::xml_node parent, const Box& box, Attributes attributes) {
    const auto whole = [](float value) { return std::to_string(cvRound(value)); };
    set(add(parent, "rect", attributes), {{"x", whole(box.x0)},
                                          {"y", whole(box.y0)},
                                          {"width", whole(box.width())},
                                          {"height", whole(box.height())}});
}

std::string data_uri(const std::string& jpeg) {
    std::vector<unsigned char> text(jpeg.size() / 3 * 4 + 5);
    const int length =
        EVP_EncodeBlock(text.data(), reinterpret_cast<const unsigned char*>(jpeg.data()), jpeg.size());
    return "data:image/jpeg;base64," + std::string(text.begin(), text.begin() + length);
}

/// The outline and its holes. Contours pass through the centres of pixels, so the mask is first doubled and
/// grown by one, which puts them on the corners that neighbouring segments share.
std::string path_of(const DecodedImage& image, const Hierarchy& hierarchy, int segment) {
    const cv::Rect box = hierarchy.segments[segment].box;
    cv::Mat corners = cv::Mat::zeros(box.size() * 2 + cv::Size(1, 1), CV_8U);
    cv::resize(hierarchy.mask(segment)(box), corners(cv::Rect({}, box.size() * 2)), box.size() * 2, 0, 0,
               cv::INTER_NEAREST);
    cv::dilate(corners, corners, cv::Mat::ones(2, 2, CV_8U));
    std::vector<std::vector<cv::Point>> contours;
    cv::findContours(corners, contours, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
    std::string path;
    for (const std::vector<cv::Point>& contour : contours) {
        std::vector<cv::Point> outline;
        cv::approxPolyDP(contour, outline, 1.45, true);
        if (outline.size() < 3) outline = contour;
        char command = 'M';
        for (const cv::Point corner : outline) {
            const cv::Point2f at = cv::Point2f(corner) / 2 + cv::Point2f(box.tl());
            path += std::exchange(command, ' ') + text_of(image.to_original(hierarchy.to_pixels(at)));
        }
        path += 'Z';
    }
    return path;
}

void add_segment(pugi::xml_node level, FigureView& view, int panel, int index, bool histograms) {
    PanelView& panel_view = view.panels[panel];
    const Hierarchy& hierarchy = panel_view.hierarchy();
    const Segment& segment = hierarchy.segments[index];
    const Footprint footprint = Footprint::of_segment(hierarchy, index);
    const Shape shape = shape_of(footprint, hierarchy.labels.size());
    const pugi::xml_node path = add(
        level, "path",
        {{"class", "segment"},
         {"data-id", std::to_string(panel * segment_ids_per_panel + index)},
         {"data-panel", std::to_string(panel)},
         {"data-box", text_of(view.image.to_original(hierarchy.box_of(index)))},
         {"data-area", text_of(shape.area)},
         {"data-centroid", text_of(view.image.to_original(hierarchy.to_pixels(segment.moments.centroid())))},
         {"data-eccentricity", text_of(shape.eccentricity)},
         {"data-orientation", text_of(shape.orientation)},
         {"data-axes", text_of(shape.major_axis) + ',' + text_of(shape.minor_axis)},
         {"data-colour", fmt::format("{},{},{}", cvRound(segment.colour[0]), cvRound(segment.colour[1]),
                                     cvRound(segment.colour[2]))},
         {"d", path_of(view.image, hierarchy, index)}});
    if (!histograms) return;
    const Descriptor descriptor = panel_view.describe(footprint);
    set(path, {{"data-lab", text_of(descriptor, {lightness_bins.first, 3 * lightness_bins.count})},
               {"data-gist", text_of(descriptor, gist_bins)},
               {"data-phog", text_of(descriptor, phog_bins)}});
}

void add_pointer(pugi::xml_node parent, const Pointer& pointer) {
    const pugi::xml_node group =
        add(parent, "g",
            {{"class", "pointer"},
             {"data-kind", std::string(pointer_kind_names[static_cast<int>(pointer.kind)])},
             {"data-tip", text_of(pointer.tip)},
             {"data-box", text_of(pointer.roi.box)}});
    if (!pointer.phrase.empty()) set(group, {{"data-phrase", pointer.phrase}});
    add_rect(group, pointer.roi.box, {{"class", "roi"}});
    if (!pointer.tail) return;
    set(group, {{"data-tail", text_of(*pointer.tail)}});
    add(group, "path",
        {{"class", "shaft"}, {"d", 'M' + text_of(*pointer.tail) + ' ' + text_of(pointer.tip)}});
}

}  // namespace

std::string svg_layer(std::string_view image, const SvgOptions& options) {
    FigureView view(decode_image(image), {});
    const std::string width = std::to_string(view.image.width), height = std::to_string(view.image.height);
    const float line = std::max(view.image.width, view.image.height) / 600.F;
    pugi::xml_document document;
    const pugi::xml_node svg = add(document, "svg",
                                   {{"xmlns", "http://www.w3.org/2000/svg"},
                                    {"viewBox", "0 0 " + width + ' ' + height},
                                    {"fill", "none"},
                                    {"fill-rule", "evenodd"},
                                    {"stroke-width", text_of(line)},
                                    {"pointer-events", "visibleFill"}});
    if (options.embed_image) {
        add(svg, "image",
            {{"width", width},
             {"height", height},
             {"preserveAspectRatio", "none"},
             {"href", data_uri(encode_jpeg(view.image.pixels, 90))}});
    }
    const int panels = static_cast<int>(view.panels.size());
    for (size_t i = 0; i < level_sizes.size(); ++i) {
        const pugi::xml_node level =
            add(svg, "g", {{"class", "level"}, {"data-level", std::to_string(i)}, {"stroke", "#2dd4bf"}});
        if (i > 0) set(level, {{"display", "none"}});
        for (int panel = 0; panel < panels; ++panel) {
            for (const int segment : view.panels[panel].hierarchy().cut(level_sizes[i])) {
                add_segment(level, view, panel, segment, options.histograms);
            }
        }
    }
    const pugi::xml_node frames =
        add(svg, "g", {{"class", "panels"}, {"stroke", "#60a5fa"}, {"pointer-events", "none"}});
    for (int panel = 0; panel < panels; ++panel) {
        add_rect(frames, view.image.to_original(to_box(view.panels[panel].picture().frame)),
                 {{"class", "panel"}, {"data-panel", std::to_string(panel)}});
    }
    const pugi::xml_node pointers =
        add(svg, "g", {{"class", "pointers"}, {"stroke", "#f59e0b"}, {"stroke-width", text_of(2 * line)}});
    for (const Pointer& pointer :
         options.pointers != nullptr ? *options.pointers : view.described_pointers({})) {
        add_pointer(pointers, pointer);
    }
    std::ostringstream text;
    document.save(text, "", pugi::format_indent | pugi::format_no_declaration);
    return text.str();
}

}  // namespace fovea
