#include "readers/byte_stream.h"

#include <archive.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include <cstdio>
#include <system_error>

#include "fovea/error.h"
#include "fovea/limits.h"
#include "fovea/plain_text.h"

namespace fovea::readers {
namespace {

constexpr size_t block_size = 1 << 16;

bool is_compressed(const std::filesystem::path& file) {
    const std::string ending = lower_case(file.extension().native());
    return ending == ".gz" || ending == ".bz2" || ending == ".xz" || ending == ".zst";
}

[[noreturn]] void throw_system_error() {
    throw Error(fmt::format("cannot read it: {}", std::generic_category().message(errno)));
}

std::shared_ptr<std::FILE> open_handle(const std::filesystem::path& file) {
    std::FILE* opened = std::fopen(file.c_str(), "rbe");
    if (opened == nullptr) throw_system_error();
    return {opened, [](std::FILE* open) { std::fclose(open); }};
}

}  // namespace

std::string content_extension(const std::filesystem::path& file) {
    return lower_case((is_compressed(file) ? file.stem() : file).extension().native());
}

std::shared_ptr<archive> open_with_libarchive(const std::filesystem::path& file, int (*enable)(archive*)) {
    std::shared_ptr<archive> reader(archive_read_new(), archive_read_free);
    for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                               archive_read_support_filter_xz, archive_read_support_filter_zstd, enable}) {
        support(reader.get());
    }
    if (archive_read_open_filename(reader.get(), file.c_str(), block_size) != ARCHIVE_OK)
        throw_libarchive_error(reader.get());
    return reader;
}

void throw_libarchive_error(archive* reader) {
    const char* cause = archive_error_string(reader);
    throw Error(fmt::format("cannot unpack it: {}", cause != nullptr ? cause : "it is damaged"));
}

ByteStream entry_stream(std::shared_ptr<archive> reader) {
    return [reader = std::move(reader)](char* buffer, size_t size) {
        const la_ssize_t count = archive_read_data(reader.get(), buffer, size);
        if (count < 0) throw_libarchive_error(reader.get());
        return static_cast<size_t>(count);
    };
}

ByteStream open_file(const std::filesystem::path& file) {
    ByteStream stored = open_file_as_stored(file);
    if (!is_compressed(file)) return stored;
    auto reader = open_with_libarchive(file, archive_read_support_format_raw);
    archive_entry* entry = nullptr;
    if (archive_read_next_header(reader.get(), &entry) != ARCHIVE_OK) throw_libarchive_error(reader.get());
    return entry_stream(std::move(reader));
}

ByteStream open_file_as_stored(const std::filesystem::path& file) {
    const std::shared_ptr<std::FILE> handle = open_handle(file);
    return [handle](char* buffer, size_t size) {
        const size_t count = std::fread(buffer, 1, size, handle.get());
        if (std::ferror(handle.get()) != 0) throw_system_error();
        return count;
    };
}

std::string read_start(const ByteStream& stream, size_t size) {
    std::string start(size, '\0');
    size_t filled = 0;
    while (const size_t count = filled < size ? stream(&start[filled], size - filled) : 0) filled += count;
    start.resize(filled);
    return start;
}

HeldBytes hold_bytes(std::string bytes) {
    const auto owner = std::make_shared<const std::string>(std::move(bytes));
    return {*owner, owner};
}

HeldBytes hold_pdf(const std::filesystem::path& file) {
    std::error_code missing;
    const std::uintmax_t size = std::filesystem::file_size(file, missing);
    if (is_compressed(file) || missing || size == 0) {
        check_unpacked_size(file, limits::pdf_bytes, "a PDF");
        return hold_bytes(read_all(open_file(file), limits::pdf_bytes, "a PDF"));
    }
    check_size(size, limits::pdf_bytes, "a PDF");
    void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(open_handle(file).get()), 0);
    if (start == MAP_FAILED) throw_system_error();
    return {{static_cast<const char*>(start), size},
            std::shared_ptr<void>(start, [size](void* mapped) { munmap(mapped, size); })};
}

std::string origin_of(const std::filesystem::path& file, size_t line) {
    return line == 0 ? file.string() : fmt::format("{}:{}", file.string(), line);
}

void check_size(std::uint64_t size, std::uint64_t limit, std::string_view kind) {
    if (size > limit)
        throw Error(fmt::format("it is over the limit of {} MB for {}", limit / 1'000'000, kind));
}

void check_unpacked_size(const std::filesystem::path& file, std::uint64_t limit, std::string_view kind) {
    // A pipe can be read only once.
    if (!is_compressed(file) || !std::filesystem::is_regular_file(file)) return;
    const ByteStream stream = open_file(file);
    std::string block(block_size, '\0');
    std::uint64_t total = 0;
    while (const size_t count = stream(block.data(), block.size())) check_size(total += count, limit, kind);
}

std::string read_all(const ByteStream& stream, std::uint64_t limit, std::string_view kind, size_t expected) {
    check_size(expected, limit, kind);
    std::string bytes(expected + 1, '\0');
    size_t filled = 0;
    while (const size_t count = stream(&bytes[filled], bytes.size() - filled)) {
        filled += count;
        check_size(filled, limit, kind);
        if (filled == bytes.size()) bytes.resize(filled + block_size);
    }
    bytes.resize(filled);
    return bytes;
}

}  // namespace fovea::readers
