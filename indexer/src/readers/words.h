#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "fovea/plain_text.h"

namespace fovea::readers {

/// The ASCII words and numbers of a text, in lower case, for finding set phrases. "©" is the word
/// "copyright".
class Words {
  public:
    explicit Words(std::string_view text) {
        for (size_t at = 0; at < text.size(); ++at) {
            if (is_letter(text[at]) || is_digit(text[at]))
                spaced_ += is_upper(text[at]) ? static_cast<char>(text[at] - 'A' + 'a') : text[at];
            else if (spaced_.back() != ' ')
                spaced_ += ' ';
            if (text.substr(at).starts_with("©")) spaced_ += "copyright ";
        }
        if (spaced_.back() != ' ') spaced_ += ' ';
    }

    /// Whether it holds any of the phrases, which are parted by "|". A last "*" stands for any ending.
    bool has(std::string_view phrases) const {
        return std::ranges::any_of(split_list(phrases, "|"), [&](std::string_view phrase) {
            std::string sought = std::string(1, ' ').append(phrase) + ' ';
            if (phrase.ends_with('*')) sought.resize(sought.size() - 2);
            return spaced_.find(sought) != std::string::npos;
        });
    }
    std::vector<std::string_view> list() const& { return split_list(spaced_, " "); }
    /// The `count` words after the first that is `word`, or with a negative count those before it.
    Words near(std::string_view word, int count) const {
        const std::vector<std::string_view> all = list();
        const std::ptrdiff_t at = std::ranges::find(all, word) - all.begin();
        std::string part;
        for (std::ptrdiff_t i = count < 0 ? at + count : at + 1; i < (count < 0 ? at : at + 1 + count); ++i) {
            if (at < std::ssize(all) && i >= 0 && i < std::ssize(all)) part.append(all[i]) += ' ';
        }
        return Words(part);
    }

  private:
    std::string spaced_ = " ";
};

}  // namespace fovea::readers
