#pragma once

#include <array>
#include <string>
#include <vector>

namespace fovea::test {

/// Writes a PDF of 600 x 800 point pages. Coordinates run from the top left, and y of text is its baseline.
class DrawnPdf {
  public:
    using Area = std::array<double, 4>;
    enum Font { serif, sans, bold };

    /// `rotation` is the page's /Rotate.
    DrawnPdf& page(int rotation = 0);
    /// Operators of PDF, in its own coordinates.
    DrawnPdf& raw(const std::string& operators);
    /// Bytes 1 and 2 are the ligatures fi and fl. Several parts follow each other on the line.
    DrawnPdf& text(double x, double y, double size, const std::vector<std::pair<Font, std::string>>& parts);
    DrawnPdf& text(double x, double y, const std::string& words, double size = 10, Font font = serif) {
        return text(x, y, size, {{font, words}});
    }
    /// A bold label and small print, with further lines under them.
    DrawnPdf& caption(double x, double y, const std::string& label, const std::vector<std::string>& lines);
    /// Lines of running text, about 235 points wide and 12 apart.
    DrawnPdf& prose(double x, double y, int lines);
    /// `colour` is "r g b", each from 0 to 1.
    DrawnPdf& fill(const Area& area, const std::string& colour);
    /// Two axes along its left and bottom, a curve and red bars.
    DrawnPdf& chart(const Area& area);
    /// Grey values, a row after another.
    DrawnPdf& image(const Area& area, int width, const std::string& pixels);
    /// A title, two authors, an abstract and a licence on a new page, and then running text in two columns.
    DrawnPdf& front_page(const std::string& title, const std::string& doi);

    /// `trailer` has more entries for it.
    std::string bytes(const std::string& trailer = "") const;

  private:
    std::vector<std::pair<int, std::string>> pages_;
    int sentences_ = 0;
};

/// Two pages, with "Figure 1. Growth of the tumour over ten weeks." at 60,80,280,240 of the second.
DrawnPdf one_figure_article(const std::string& doi = "10.1234/zoo.1");

}  // namespace fovea::test
