#include "fovea/image_reference.h"

#include <fmt/format.h>

#include <charconv>

#include "fovea/bytes.h"
#include "fovea/limits.h"
#include "fovea/read_figures.h"
#include "readers/archive_tree.h"

namespace fovea {
namespace {

using namespace readers;

/// From "#page=3&box=1,2,3,4".
std::optional<PdfPlace> pdf_place(std::string_view text) {
    const auto take = [&](std::string_view lead, auto& number) {
        if (!text.starts_with(lead)) return false;
        const auto [end, failure] =
            std::from_chars(text.data() + lead.size(), text.data() + text.size(), number);
        text.remove_prefix(end - text.data());
        return failure == std::errc();
    };
    PdfPlace place;
    auto& [x0, y0, x1, y1] = place.box;
    if (take("#page=", place.page) && take("&box=", x0) && take(",", y0) && take(",", x1) && take(",", y1) &&
        (text.empty() || (take("&turns=", place.turns) && text.empty())))
        return place;
    return {};
}

std::string place_text(const PdfPlace& place) {
    return fmt::format("#page={}&box={}{}", place.page, fmt::join(place.box, ","),
                       place.turns > 0 ? fmt::format("&turns={}", place.turns) : "");
}

}  // namespace

ImageReference ImageReference::parse(const std::string& image) {
    ImageReference reference{image};
    std::error_code missing;
    if (fs::exists(image, missing)) return reference;
    const size_t mark = image.rfind('#');
    if (mark != std::string::npos) reference.place = pdf_place(std::string_view(image).substr(mark));
    const std::string path = reference.place ? image.substr(0, mark) : image;
    reference.file = path;
    for (size_t slash = path.find('/', 1); slash != std::string::npos; slash = path.find('/', slash + 1)) {
        const fs::path outer = path.substr(0, slash);
        const fs::file_status status = fs::status(outer, missing);
        if (fs::is_directory(status) || (!fs::is_regular_file(status) && !is_archive(outer))) continue;
        reference.file = outer;
        reference.member = fs::path(path.substr(slash)).relative_path();
        break;
    }
    return reference;
}

std::string ImageReference::text() const {
    const std::string path = member.empty() ? file : file / member;
    return place ? path + place_text(*place) : path;
}

fs::path file_on_disk(const std::string& image) {
    return ImageReference::parse(image).file;
}

bool image_exists(const std::string& image) {
    std::error_code missing;
    return fs::is_regular_file(file_on_disk(image), missing);
}

HeldBytes pdf_of(const ImageReference& reference) {
    if (reference.member.empty()) return hold_pdf(reference.file);
    return hold_bytes(
        read_archived(reference.file, reference.file / reference.member, limits::pdf_bytes, "a PDF"));
}

std::uint64_t hash_of_place(std::uint64_t pdf_hash, const PdfPlace& place) {
    return hash_bytes(std::to_string(pdf_hash) + place_text(place));
}

std::string read_image_file(const std::string& image) try {
    const ImageReference reference = ImageReference::parse(image);
    if (std::error_code missing; fs::is_other(reference.file, missing)) throw Error("it is not a plain file");
    if (reference.place) return draw_pdf_place(pdf_of(reference).view, *reference.place);
    if (!reference.member.empty())
        return read_archived(reference.file, reference.file / reference.member, limits::image_bytes,
                             "an image");
    return read_all(open_file(reference.file), limits::image_bytes, "an image", Disk().size(reference.file));
} catch (const Error& error) {
    throw Error(fmt::format("{}: {}", image, error.what()));
}

}  // namespace fovea
