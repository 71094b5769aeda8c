#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "fovea/image_reference.h"

struct archive;

namespace fovea::readers {

/// Fills a buffer and returns how much it wrote: 0 at the end. Throws Error.
using ByteStream = std::function<size_t(char* buffer, size_t size)>;

/// The extension in lower case, looking through a last ".gz", ".bz2", ".xz" or ".zst".
std::string content_extension(const std::filesystem::path& file);

/// The bytes of a file, decompressed if it has one of those endings.
ByteStream open_file(const std::filesystem::path& file);
ByteStream open_file_as_stored(const std::filesystem::path& file);

/// Up to `size` bytes.
std::string read_start(const ByteStream& stream, size_t size);

/// "file:line" for messages, or the file alone for line 0.
std::string origin_of(const std::filesystem::path& file, size_t line);

/// Reads to the end. `kind`, such as "an XML file", names the limit in the Error thrown past it.
std::string read_all(const ByteStream& stream, std::uint64_t limit, std::string_view kind,
                     size_t expected = 0);
/// A file on disk is mapped, since drawing one page reads little of it.
HeldBytes hold_pdf(const std::filesystem::path& file);
HeldBytes hold_bytes(std::string bytes);
void check_size(std::uint64_t size, std::uint64_t limit, std::string_view kind);

/// Unpacks a compressed file without keeping it, and throws as read_all does. Other files pass.
void check_unpacked_size(const std::filesystem::path& file, std::uint64_t limit, std::string_view kind);

/// A libarchive reader for the file, given a function that enables its formats.
std::shared_ptr<archive> open_with_libarchive(const std::filesystem::path& file, int (*enable)(archive*));
[[noreturn]] void throw_libarchive_error(archive* reader);
/// The data of the reader's current entry.
ByteStream entry_stream(std::shared_ptr<archive> reader);

}  // namespace fovea::readers
