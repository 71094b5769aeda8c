#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "fovea/figure.h"

namespace fovea {

/// A figure's caption, mentions, title and abstract, a line each.
std::string article_text(const Figure& figure);

/// The words of that text.
class ArticleWords {
  public:
    explicit ArticleWords(const Figure& figure);

    /// Whether the text has all the parts of `word` in a row, in any case, singular or plural. So "NF-κB" is
    /// found in "NF kappa B", but "12-Mar" is not found in "12 patients in Mar".
    bool has(std::string_view word) const;

  private:
    std::vector<std::string> tokens_;
    std::unordered_map<std::string, std::vector<size_t>> places_;
};

}  // namespace fovea
