#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "fovea/error.h"

namespace fovea {

/// Writes the little-endian fields from which all of Fovea's stored formats are made.
class ByteWriter {
  public:
    template <class Unsigned>
    void fixed(Unsigned value) {
        for (size_t i = 0; i < sizeof value; ++i) bytes.push_back(static_cast<char>(value >> (8 * i)));
    }
    /// Seven bits a byte, low bits first.
    void varint(std::uint64_t value) {
        for (; value >= 128; value >>= 7) bytes.push_back(static_cast<char>(value | 128));
        bytes.push_back(static_cast<char>(value));
    }
    void real(float value) { fixed(std::bit_cast<std::uint32_t>(value)); }
    void raw(const void* data, size_t size) { bytes.append(static_cast<const char*>(data), size); }
    void text(std::string_view value) {
        varint(value.size());
        bytes += value;
    }

    std::string bytes;
};

/// Reads what ByteWriter wrote. Throws CorruptError rather than pass the end.
class ByteReader {
  public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    std::string_view raw(std::uint64_t size) {
        if (size > rest_.size()) throw CorruptError("stored data is cut short");
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }
    template <class Unsigned>
    Unsigned fixed() {
        const std::string_view taken = raw(sizeof(Unsigned));
        Unsigned value = 0;
        for (size_t i = 0; i < sizeof value; ++i)
            value |= Unsigned{static_cast<std::uint8_t>(taken[i])} << (8 * i);
        return value;
    }
    std::uint64_t varint() {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            const std::uint64_t byte = fixed<std::uint8_t>();
            value |= (byte & 127) << shift;
            if (byte < 128) return value;
        }
        throw CorruptError("stored data holds an overlong number");
    }
    /// The length of a list whose items take `item_bytes` or more each, so it is safe to allocate.
    size_t count(size_t item_bytes = 1) {
        const std::uint64_t value = varint();
        if (value > rest_.size() / item_bytes) throw CorruptError("stored data holds an impossible length");
        return value;
    }
    float real() { return std::bit_cast<float>(fixed<std::uint32_t>()); }
    std::string_view text() { return raw(varint()); }

    std::string_view rest() const { return rest_; }
    bool at_end() const { return rest_.empty(); }
    void expect_end() const {
        if (!at_end()) throw CorruptError("stored data runs on past its end");
    }

  private:
    std::string_view rest_;
};

/// XXH3, the same on every machine.
std::uint64_t hash_bytes(std::string_view bytes);

/// Eight hexadecimal digits of that hash, for naming a model.
std::string short_digest(std::string_view bytes);

/// A hash of a file of any size. Throws Error, naming it, if it cannot be read.
std::uint64_t hash_file(const std::filesystem::path& path);

/// Appends a checksum, since Xapian has none. Empty input stays empty.
std::string seal(std::string bytes);

/// Verifies and removes that checksum. Throws CorruptError if it fails.
std::string unseal(std::string sealed);

/// A whole file. Throws Error, naming it, if it cannot be read or has more than `limit` bytes.
std::string read_file(const std::filesystem::path& path, std::uint64_t limit = UINT64_MAX);

/// Replaces a file. Throws Error, naming it, on failure.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace fovea
