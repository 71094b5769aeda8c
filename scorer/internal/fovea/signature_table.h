#pragma once

#include <span>
#include <string>
#include <string_view>

#include "fovea/analysis.h"

namespace fovea {

/// All that the default ranking reads of a figure, in under 4 KB: the signatures of its pictures (the whole,
/// then the panels of a compound figure) and of its regions (those of its pointers or, if it has none, its
/// most salient segments). Empty for a figure without an image.
std::string serialise_signatures(const Analysis& analysis);

/// Reads that in place. The bytes must outlive it. Throws CorruptError.
class SignatureTable {
  public:
    explicit SignatureTable(std::string_view bytes);

    Box picture_box(size_t index) const;
    Box region_box(size_t index) const { return picture_box(pictures.size() + index); }

    std::span<const Signature> pictures, regions;
    bool has_pointer = false;

  private:
    std::string_view boxes_;
};

}  // namespace fovea
