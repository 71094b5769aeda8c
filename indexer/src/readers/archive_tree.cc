#include "readers/archive_tree.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <clocale>
#include <mutex>

#include "fovea/error.h"
#include "fovea/limits.h"

namespace fovea::readers {

/// Walks the members of an archive, starting again when asked for one that it has passed.
class ArchiveCursor {
  public:
    explicit ArchiveCursor(fs::path file) : file_(std::move(file)) {}

    /// Counts from 1. 0 is before the first member.
    size_t index() const { return index_; }
    /// Empty for a member that is no plain file of the archive.
    const fs::path& path() const { return path_; }
    std::uint64_t size() const { return size_; }
    ByteStream stream() const { return entry_stream(reader_); }
    std::string image_bytes() const { return read_all(stream(), limits::image_bytes, "an image", size_); }

    /// Once next() has given false. libarchive takes the end of the bytes for the end of a tar, so this looks
    /// at whether it consumed anything where the next header would be.
    bool lacks_end_mark() const {
        return (archive_format(reader_.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR &&
               archive_filter_bytes(reader_.get(), 0) == archive_read_header_position(reader_.get());
    }

    bool next() {
        if (index_ == 0) {
            unpacked_ = 0;
            reader_ = open_with_libarchive(file_, [](archive* reader) {
                archive_read_support_format_tar(reader);
                return archive_read_support_format_zip(reader);
            });
        }
        // libarchive gives names in the thread's locale, and drops those that do not fit it.
        static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        const locale_t usual = uselocale(utf8);
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(reader_.get(), &entry);
        const char* name =
            status == ARCHIVE_OK || status == ARCHIVE_WARN ? archive_entry_pathname(entry) : "";
        uselocale(usual);
        if (status == ARCHIVE_EOF) return false;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            index_ = 0;
            throw_libarchive_error(reader_.get());
        }
        ++index_;
        size_ = archive_entry_size(entry);
        constexpr std::uint64_t header_bytes = 512;
        check_size(unpacked_ += size_ + header_bytes, limits::archive_bytes, "an unpacked archive");
        const fs::path member = fs::path(name != nullptr ? name : "").relative_path().lexically_normal();
        const bool is_plain =
            archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr;
        path_ =
            is_plain && std::none_of(member.begin(), member.end(), is_hidden) ? file_ / member : fs::path();
        return true;
    }

    /// `passing` sees each member on the way.
    void seek(
        size_t index, const std::function<void()>& passing = [] {}) {
        if (index_ >= index) index_ = 0;
        while (next()) {
            if (index_ == index) return;
            passing();
        }
        index_ = 0;
        throw Error("the archive changed while it was being read");
    }

  private:
    fs::path file_, path_;
    std::shared_ptr<archive> reader_;
    size_t index_ = 0;
    std::uint64_t size_ = 0, unpacked_ = 0;
};

/// Loads images for any thread. It keeps those that it last passed, so that requests which come a little out
/// of order do not unpack the archive again.
class ArchiveTree::Images {
  public:
    static constexpr std::uint64_t kept_limit = 48'000'000;

    explicit Images(const fs::path& file) : cursor_(file) {}

    std::string load(size_t index) {
        const std::lock_guard lock(mutex_);
        if (const auto found = kept_.find(index); found != kept_.end()) return found->second;
        cursor_.seek(index, [this] {
            if (!is_image(cursor_.path()) || cursor_.size() > kept_limit) return;
            try {
                keep(cursor_.image_bytes());
            } catch (const Error&) {
                return;  // It is reported if it is asked for.
            }
        });
        std::string bytes = cursor_.image_bytes();
        if (bytes.size() <= kept_limit) keep(bytes);
        return bytes;
    }

  private:
    void keep(std::string bytes) {
        const size_t size = bytes.size();
        if (kept_.emplace(cursor_.index(), std::move(bytes)).second) kept_bytes_ += size;
        for (; kept_bytes_ > kept_limit; kept_.erase(kept_.begin()))
            kept_bytes_ -= kept_.begin()->second.size();
    }

    std::mutex mutex_;
    ArchiveCursor cursor_;
    std::map<size_t, std::string> kept_;
    std::uint64_t kept_bytes_ = 0;
};

ArchiveTree::ArchiveTree(const fs::path& file)
    : file_(file),
      stamp_(Disk().image(file).stamp),
      documents_(std::make_unique<ArchiveCursor>(file)),
      pdfs_(std::make_unique<ArchiveCursor>(file)),
      images_(std::make_shared<Images>(file)) {
    ArchiveCursor cursor(file);
    while (cursor.next()) {
        if (cursor.path().empty() ||
            !members_.try_emplace(cursor.path(), Member{cursor.index(), cursor.size()}).second)
            continue;
        files_.push_back(cursor.path());
        if (is_image(cursor.path())) image_bytes_ += cursor.size();
    }
    is_cut_short_ = cursor.lacks_end_mark();
}

ArchiveTree::~ArchiveTree() = default;

ByteStream ArchiveTree::open(const fs::path& file) {
    documents_->seek(members_.at(file).index);
    // A zip can understate a member's size, and so pass the limit.
    return [stream = documents_->stream(), left = size(file)](char* buffer, size_t size) mutable {
        const size_t count = stream(buffer, size);
        if (count > left) throw Error("it is larger than the archive says");
        left -= count;
        return count;
    };
}

HeldBytes ArchiveTree::whole_pdf(const fs::path& file) {
    check_size(size(file), limits::pdf_bytes, "a PDF");
    pdfs_->seek(members_.at(file).index);
    return hold_bytes(read_all(pdfs_->stream(), limits::pdf_bytes, "a PDF", size(file)));
}

std::uint64_t ArchiveTree::size(const fs::path& file) const {
    const auto found = members_.find(file);
    return found != members_.end() ? found->second.size : 0;
}

StoredImage ArchiveTree::image(const fs::path& file) const {
    const auto found = members_.find(file);
    const size_t index = found != members_.end() ? found->second.index : 0;
    return {[images = images_, index, name = file.string()] {
                try {
                    if (index == 0) throw Error("it is not in the archive");
                    return images->load(index);
                } catch (const Error& error) {
                    throw Error(name + ": " + error.what());
                }
            },
            fmt::format("{} {}", stamp_, index), image_bytes_ > Images::kept_limit ? index : 0};
}

std::vector<fs::path> ArchiveTree::files_in(const fs::path& folder) const {
    std::vector<fs::path> files;
    const std::string prefix = folder.native() + '/';
    auto member = members_.lower_bound(prefix);
    while (member != members_.end() && member->first.starts_with(prefix)) {
        const size_t slash = member->first.find('/', prefix.size());
        if (slash == std::string::npos)
            files.emplace_back((member++)->first);
        else
            member = members_.lower_bound(member->first.substr(0, slash) + static_cast<char>('/' + 1));
    }
    return files;
}

std::string read_archived(const fs::path& archive, const fs::path& member, std::uint64_t limit,
                          std::string_view kind) {
    for (ArchiveCursor cursor(archive); cursor.next();) {
        if (cursor.path() == member) return read_all(cursor.stream(), limit, kind, cursor.size());
    }
    throw Error("it is not in the archive");
}

bool holds_archive(const fs::path& file, std::string_view start) {
    const auto starts_with_any = [&](std::initializer_list<std::string_view> marks) {
        return std::ranges::any_of(marks, [&](std::string_view mark) { return start.starts_with(mark); });
    };
    if (start.size() >= 262 && start.substr(257, 5) == "ustar") return true;
    const bool is_zip = start.starts_with("PK\3\4");
    if (!is_zip && !starts_with_any({"\x1F\x8B", "BZh",
                                     "\xFD"
                                     "7zXZ",
                                     "\x28\xB5\x2F\xFD"}))
        return false;
    ArchiveCursor cursor(file);
    if (!is_zip) return cursor.next();
    while (cursor.next()) {
        const fs::path name = cursor.path().lexically_relative(file);
        if (name == "[Content_Types].xml" || name.parent_path() == "META-INF" || name == "Index/Document.iwa")
            return false;
    }
    return true;
}

}  // namespace fovea::readers
