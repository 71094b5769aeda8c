#include "storage/version_file.h"

#include "fovea/bytes.h"
#include "fovea/index_layout.h"

namespace fovea::index_format {
namespace {

constexpr const char* copy_name = "iamglass.sealed";
constexpr std::uint64_t largest = 1'000'000;

// The file starts with a magic number and a UUID, of 16 bytes each, and then the revision.
size_t identity_size(std::string_view bytes) {
    ByteReader in(bytes);
    in.raw(32);
    in.varint();
    return bytes.size() - in.rest().size();
}

}  // namespace

void seal_version_file(const std::filesystem::path& folder) {
    const std::filesystem::path draft = (folder / copy_name).concat(".new");
    write_file(draft, seal(read_file(folder / version_file_name)));
    std::filesystem::rename(draft, folder / copy_name);
}

void check_version_file(const std::filesystem::path& folder) {
    std::string copy;
    try {
        copy = unseal(read_file(folder / copy_name, largest));
    } catch (const Error&) {
        // A replica has no copy, and a power cut may leave half of one.
        return;
    }
    const std::string file = read_file(folder / version_file_name, largest);
    if (copy.empty() || file == copy) return;
    // A later commit changes both the revision and the rest. A change in only one of them is damage.
    const size_t split = identity_size(copy);
    if (file.starts_with(copy.substr(0, split)) || file.ends_with(copy.substr(split))) {
        throw CorruptError((folder / version_file_name).string() + " differs from its sealed copy");
    }
}

}  // namespace fovea::index_format
