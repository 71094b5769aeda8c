#include "fovea/image_reference.h"

#include <fmt/format.h>

#include <charconv>

#include "fovea/error.h"
#include "fovea/limits.h"
#include "fovea/plain_text.h"
#include "fovea/read_figures.h"
#include "readers/archive_tree.h"

namespace fovea {
namespace {

using namespace readers;

/// From "#page=3&box=1,2,3,4".
std::optional<ImageReference::PdfPlace> pdf_place(std::string_view text) {
    const auto take = [&](std::string_view lead, auto& number) {
        if (!text.starts_with(lead)) return false;
        const auto [end, failure] =
            std::from_chars(text.data() + lead.size(), text.data() + text.size(), number);
        text.remove_prefix(end - text.data());
        return failure == std::errc();
    };
    ImageReference::PdfPlace place;
    auto& [x0, y0, x1, y1] = place.box;
    if (take("#page=", place.page) && take("&box=", x0) && take(",", y0) && take(",", x1) && take(",", y1) &&
        text.empty())
        return place;
    return {};
}

}  // namespace

ImageReference ImageReference::parse(const std::string& image) {
    ImageReference reference;
    const size_t mark = image.rfind('#');
    if (mark != std::string::npos && lower_case(image.substr(0, mark)).ends_with(".pdf"))
        reference.place = pdf_place(std::string_view(image).substr(mark));
    const std::string path = reference.place ? image.substr(0, mark) : image;
    reference.file = path;
    for (size_t slash = path.find('/', 1); slash != std::string::npos; slash = path.find('/', slash + 1)) {
        const fs::path outer = path.substr(0, slash);
        if (std::error_code missing; !is_archive(outer) || fs::is_directory(outer, missing)) continue;
        reference.file = outer;
        reference.member = fs::path(path.substr(slash)).relative_path();
        break;
    }
    return reference;
}

std::string ImageReference::text() const {
    const std::string path = member.empty() ? file : file / member;
    return place ? fmt::format("{}#page={}&box={}", path, place->page, fmt::join(place->box, ",")) : path;
}

fs::path file_on_disk(const std::string& image) {
    return ImageReference::parse(image).file;
}

bool image_exists(const std::string& image) {
    std::error_code missing;
    return fs::is_regular_file(file_on_disk(image), missing);
}

std::string read_image_file(const std::string& image) try {
    const ImageReference reference = ImageReference::parse(image);
    if (reference.place) throw Error("it is a place in a PDF, and Fovea does not read PDFs");
    if (std::error_code missing; fs::is_other(reference.file, missing)) throw Error("it is not a plain file");
    if (!reference.member.empty())
        return read_archived_image(reference.file, reference.file / reference.member);
    return read_all(open_file(reference.file), limits::image_bytes, "an image", Disk().size(reference.file));
} catch (const Error& error) {
    throw Error(fmt::format("{}: {}", image, error.what()));
}

}  // namespace fovea
