#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fovea::readers {

struct Citation {
    size_t offset = 0;  ///< Of the number, or for the inside of a range, of its dash.
    int figure = 0;
    bool is_first = false;  ///< The number straight after "Figure".
};

/// The main figures that plain text cites: "Fig. 2b", "Figures 2-4 and 7", but not "Supplementary Figure 2".
std::vector<Citation> find_citations(std::string_view text);

/// 2 for "Figure 2." or "2", and 0 for the label of anything but a main figure.
int figure_number(std::string_view label);

/// Finds the sentence around any byte of a paragraph.
class Sentences {
  public:
    explicit Sentences(std::string_view text);
    /// A very long one is cut to the words near the byte.
    std::string_view at(size_t offset) const;

  private:
    std::string_view text_;
    std::vector<size_t> starts_, ends_;
};

/// Unless it is there already, or there are plenty.
void add_mention(std::vector<std::string>& mentions, std::string_view sentence);

}  // namespace fovea::readers
