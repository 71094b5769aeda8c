#include <fmt/format.h>

#include "fovea/index_upkeep.h"
#include "fovea/read_figures.h"
#include "update/refresh.h"

namespace fs = std::filesystem;

namespace fovea {

size_t relocate_sources(const fs::path& index, const fs::path& from, const fs::path& to) {
    if (!fs::exists(to)) throw RequestError(fmt::format("there is no file or folder {}", to.string()));
    const auto without_last_slash = [](const fs::path& path) {
        return (path / "").lexically_normal().parent_path();
    };
    const fs::path target = without_last_slash(resolved_input(to));
    // The old place may have become a link to the new one.
    const std::array origins{without_last_slash(fs::absolute(from)),
                             without_last_slash(resolved_input(from))};
    const auto relocated = [&](const std::string& located, const std::string& written) -> std::string {
        for (const fs::path& origin : origins) {
            for (const fs::path path : {located, written}) {
                const fs::path rest = path.lexically_relative(origin);
                if (!rest.empty() && *rest.begin() != "..") return without_last_slash(target / rest);
            }
        }
        return located;
    };

    IndexWriter writer(index, IndexWriter::IfMissing::refuse);
    IndexReport unused;
    migrate(writer, {}, unused);
    size_t moved = 0;
    for (const Xapian::docid document : writer.with_term("")) {
        const IndexedFigure indexed = writer.read(document);
        Provenance provenance = indexed.provenance;
        provenance.file = relocated(provenance.file, indexed.written.file);
        // `from` may be the PDF that an image is a place in.
        const auto file_of = [](const std::string& image) { return image.substr(0, image.rfind("#page=")); };
        const std::string file = file_of(provenance.image);
        provenance.image.replace(0, file.size(), relocated(file, file_of(indexed.written.image)));
        if (provenance == indexed.provenance) continue;
        writer.set_provenance(indexed, provenance);
        // One commit, since running it again on half an index could move a path twice.
        if (++moved % 4096 == 0) writer.spill();
    }
    if (moved == 0)
        throw RequestError(
            fmt::format("no figure came from {}; 'fovea info' says where images are missing", from.string()));
    writer.commit();
    return moved;
}

}  // namespace fovea
