#include "fovea/provenance.h"

#include "fovea/bytes.h"

namespace fs = std::filesystem;

namespace fovea {
namespace {

// A member of an archive has the archive's path and then its own, so a file on the way counts too.
// A place in a PDF follows the PDF's path.
bool is_on_disk(fs::path path) {
    std::error_code failure;
    if (fs::exists(path, failure) ||
        fs::exists(path.native().substr(0, path.native().rfind("#page=")), failure))
        return true;
    while (path.has_relative_path() && !fs::exists(path, failure)) path = path.parent_path();
    return fs::is_regular_file(path, failure);
}

}  // namespace

std::string Provenance::moved_with(const fs::path& folder, const std::string& path) const {
    if (path.empty() || home.empty() || folder.empty() || folder.native() == home) return path;
    return (folder / fs::path(path).lexically_relative(home)).lexically_normal();
}

std::string Provenance::locate(const fs::path& folder, const std::string& path) const {
    std::string moved = moved_with(folder, path);
    if (moved == path || is_on_disk(moved)) return moved;
    return !is_on_disk(path) && has_moved_with(*this, folder, path) ? moved : path;
}

bool has_moved_with(const Provenance& provenance, const fs::path& folder, const std::string& path) {
    fs::path outermost = folder;
    for (const fs::path& step : fs::path(path).lexically_relative(provenance.home)) {
        outermost /= step;
        if (step != "..") break;
    }
    std::error_code failure;
    return fs::exists(outermost, failure);
}

std::string serialise_provenance(const Provenance& p) {
    ByteWriter out;
    for (const std::string* text : {&p.file, &p.image, &p.home, &p.image_stamp}) out.text(*text);
    out.fixed(p.image_hash);
    out.text(p.made_up_id);
    for (const bool flag : {p.from_whole_article, p.is_loose_image, p.was_named, p.mesh_is_joined,
                            p.is_published, p.text_is_from_pdf})
        out.fixed<std::uint8_t>(flag ? 1 : 0);
    out.varint(p.version);
    return std::move(out.bytes);
}

Provenance unserialise_provenance(std::string_view bytes) {
    ByteReader in(bytes);
    Provenance p;
    for (std::string* text : {&p.file, &p.image, &p.home, &p.image_stamp}) *text = in.text();
    p.image_hash = in.fixed<std::uint64_t>();
    p.made_up_id = in.text();
    for (bool* flag : {&p.from_whole_article, &p.is_loose_image, &p.was_named, &p.mesh_is_joined,
                       &p.is_published, &p.text_is_from_pdf})
        *flag = in.fixed<std::uint8_t>() != 0;
    p.version = in.varint();
    in.expect_end();
    return p;
}

}  // namespace fovea
