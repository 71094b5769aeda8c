#pragma once

#include <unordered_set>

#include "pdf/sheet.h"

namespace fovea::pdf {

/// Gathers the rows that are still loose into blocks, and says which are prose and which headings.
void find_prose(Sheet& sheet, const BodyType& body);

/// Joins rows into text. The article's own words tell a hyphen that belongs to a word from one that breaks
/// it.
class RowJoiner {
  public:
    explicit RowJoiner(std::span<const Sheet> sheets);

    void append(std::string& text, const Row& row) const;
    std::string text_of(const Block& block) const;

  private:
    bool keeps_hyphen(std::string_view before, std::string_view after) const;

    std::unordered_set<std::string> words_;  ///< In lower case, with their hyphens and without.
    bool breaks_words_ = false;              ///< Word processors mostly don't.
};

/// The prose and the headings, with the paragraphs that run on over columns, pages and figures made whole.
std::vector<std::string> passages_of(std::span<const Sheet> sheets, const RowJoiner& joiner);

}  // namespace fovea::pdf
