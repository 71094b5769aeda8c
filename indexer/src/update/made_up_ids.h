#pragma once

#include "update/ledger.h"
#include "update/source_image.h"

namespace fovea {

/// Figures whose ids Fovea made from their images' paths. Such a figure is known by its image, since
/// different images may give the same id.
class MadeUpIds {
  public:
    explicit MadeUpIds(Ledger& ledger) : ledger_(ledger) {}

    /// The id that this image already has in the index, also if it has moved. Otherwise the first free one of
    /// ID, ID~2, ID~3 ...
    std::string choose(const SourceFigure& source, SourceImage& image);

    /// Whether the index has this very file as the picture of a figure with a record.
    bool is_described(const std::string& image, std::uint64_t hash) const;

    /// Notes which figure of the inputs has which image.
    void note(const Figure& figure, const Provenance& provenance);
    /// Removes the images that were indexed on their own and now belong to a record or an article, and the
    /// rows of a manifest that now have another id.
    void remove_displaced();

  private:
    struct Holder {
        std::string id;
        Xapian::docid docid = 0;
        Provenance provenance;
    };
    struct Holders {
        std::vector<Holder> all;
        std::unordered_multimap<std::string, size_t> by_image;
        std::unordered_multimap<std::uint64_t, size_t> by_hash;
        unsigned next_number = 1;
    };

    Holders holders_of(const std::string& made_up_id) const;
    const Holder* find_holder(const Holders& holders, const SourceFigure& source, SourceImage& image) const;

    Ledger& ledger_;
    std::unordered_map<std::string, Holders> shared_;  ///< Of the ids that several images give.
    /// Hashes of paths: each described image with the file of its record, and the folders of articles'
    /// images.
    std::unordered_map<std::uint64_t, std::uint64_t> described_;
    std::unordered_set<std::uint64_t> article_folders_;
};

}  // namespace fovea
