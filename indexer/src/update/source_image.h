#pragma once

#include <optional>
#include <utility>

#include "fovea/bytes.h"
#include "fovea/read_figures.h"

namespace fovea {

/// The image that a source names, read at most once and only if it is needed.
class SourceImage {
  public:
    explicit SourceImage(const SourceFigure& source)
        : load_(source.load_image), given_hash_(source.image_hash), hash_(source.image_hash) {}

    /// Null if there is none, or if it cannot be read.
    const std::string* bytes() {
        try {
            if (load_) {
                const std::string& loaded = bytes_.emplace(std::exchange(load_, {})());
                hash_ = given_hash_ != 0 ? given_hash_ : hash_bytes(loaded);
            }
        } catch (const Error& error) {
            problem = error.what();
        }
        return bytes_ ? &*bytes_ : nullptr;
    }

    /// 0 in those cases.
    std::uint64_t hash() {
        if (hash_ == 0) bytes();
        return hash_;
    }

    /// For a file whose stamp shows that it has not changed.
    void assume_hash(std::uint64_t hash) { hash_ = hash; }

    void reject(std::string cause) {
        problem = std::move(cause);
        load_ = nullptr;
        bytes_.reset();
        hash_ = 0;
    }

    size_t bytes_held() const { return bytes_ ? bytes_->size() : 0; }

    std::string problem;  ///< Why an image that is named cannot be used.

  private:
    std::function<std::string()> load_;
    std::optional<std::string> bytes_;
    std::uint64_t given_hash_, hash_;
};

}  // namespace fovea
