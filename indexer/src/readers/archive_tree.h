#pragma once

#include <memory>

#include "readers/file_tree.h"

namespace fovea::readers {

/// A tar or zip file, read in place. A member's path is the archive's and then its own. Links, and members
/// whose names lead out of the archive, are left out.
class ArchiveTree final : public FileTree {
  public:
    /// Throws Error for one that is damaged or over the limit.
    explicit ArchiveTree(const fs::path& file);
    ~ArchiveTree() override;

    /// In stored order, which is the cheap order to open them in.
    const std::vector<fs::path>& files() const { return files_; }
    /// Ends the stream given before.
    ByteStream open(const fs::path& file) override;
    std::uint64_t size(const fs::path& file) const override;
    StoredImage image(const fs::path& file) const override;
    HeldBytes whole_pdf(const fs::path& file) override;
    fs::path on_disk(const fs::path&) const override { return file_; }
    bool is_within(const fs::path& file, const fs::path& folder) const override {
        return is_below(file, folder);
    }
    /// Whether it is a tar that ends between two members, without its end mark.
    bool is_cut_short() const { return is_cut_short_; }

  protected:
    std::vector<fs::path> files_in(const fs::path& folder) const override;

  private:
    struct Member {
        size_t index = 0;
        std::uint64_t size = 0;
    };
    class Images;

    fs::path file_;
    bool is_cut_short_ = false;
    std::vector<fs::path> files_;
    std::map<std::string, Member> members_;
    std::string stamp_;
    std::uint64_t image_bytes_ = 0;
    std::unique_ptr<class ArchiveCursor> documents_, pdfs_;
    std::shared_ptr<Images> images_;
};

/// One member, without listing the archive first. Throws Error as read_all() does.
std::string read_archived(const fs::path& archive, const fs::path& member, std::uint64_t limit,
                          std::string_view kind);

/// Whether a file that starts with these bytes is a tar, compressed or not, or a zip. The zips that office
/// programs save are not.
bool holds_archive(const fs::path& file, std::string_view start);

}  // namespace fovea::readers
