#include "fovea/bytes.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <fstream>

namespace fovea {

std::uint64_t hash_bytes(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

std::string short_digest(std::string_view bytes) {
    return fmt::format("{:08x}", static_cast<std::uint32_t>(hash_bytes(bytes)));
}

std::uint64_t hash_file(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::string block(1 << 16, '\0');
    std::uint64_t hash = 0;
    while (file.read(block.data(), static_cast<std::streamsize>(block.size())).gcount() > 0) {
        hash = XXH3_64bits_withSeed(block.data(), file.gcount(), hash);
    }
    if (!file.eof()) throw Error(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
    return hash;
}

std::string seal(std::string bytes) {
    ByteWriter out{std::move(bytes)};
    if (!out.bytes.empty()) out.fixed<std::uint32_t>(hash_bytes(out.bytes));
    return std::move(out.bytes);
}

std::string unseal(std::string sealed) {
    if (sealed.empty()) return sealed;
    ByteReader in(sealed);
    const std::string_view bytes = in.raw(std::max<size_t>(sealed.size(), 5) - 4);
    if (in.fixed<std::uint32_t>() != static_cast<std::uint32_t>(hash_bytes(bytes))) {
        throw CorruptError("stored data fails its checksum");
    }
    sealed.resize(bytes.size());
    return sealed;
}

std::string read_file(const std::filesystem::path& path, std::uint64_t limit) {
    std::error_code failure;
    const std::uint64_t size = std::filesystem::file_size(path, failure);
    if (failure) throw Error(fmt::format("cannot read {}: {}", path.string(), failure.message()));
    if (size > limit) {
        throw Error(
            fmt::format("{} has {} bytes, over the limit of {} MB", path.string(), size, limit / 1'000'000));
    }
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw Error(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
    }
    return bytes;
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
    std::ofstream file(path, std::ios::binary);
    if (!(file << bytes).flush())
        throw Error(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
}

}  // namespace fovea
