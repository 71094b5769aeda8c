#pragma once

#include <map>

#include "tokenizer/parts.h"

namespace fovea::tokenizer {

/// Turns text into ids as a tokenizer.json says, except that a special token's spelling in the text, such as
/// "[SEP]", stays text.
class Tokenizer {
  public:
    /// Throws Error for a part that it does not know.
    explicit Tokenizer(const Settings& file);

    /// At most `most` ids, with the special tokens that open and close a text.
    Ids encode(std::string_view text, size_t most) const;
    /// 0 if there is no such token.
    std::int64_t special_id(const std::string& spelling) const;

  private:
    void read_post_processor(const Settings& section);
    void add_words(const Text& text, Ids& ids) const;

    Normalizer normalizer_;
    PreTokenizer pre_tokenizer_;
    WordModel model_;
    std::map<std::string, std::int64_t> special_;
    std::vector<std::pair<Text, std::int64_t>> added_;  ///< Words added to the model's. The longest first.
    Ids opening_, closing_;
};

}  // namespace fovea::tokenizer
