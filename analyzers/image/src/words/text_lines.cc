#include "words/text_lines.h"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "fovea/plain_text.h"
#include "words/rows_of_marks.h"

namespace fovea {
namespace {

struct Direction {
    float degrees;  ///< Anticlockwise from upright.
    int budget;     ///< In the units of skimming_cost, of which a character takes about 12.
};
constexpr Direction directions[] = {{0, 24'000}, {90, 6000}, {45, 3000}, {-45, 1000},
                                    {30, 1000},  {60, 1000}, {72, 1000}};
constexpr int most_cost_of_a_line = 4000;

struct Reading {
    RowOfMarks row;
    std::vector<Glyph> glyphs;
    float strength = 0;  ///< About the number of letters and digits that are surely there.
};

bool is_letter_or_digit(const Glyph& glyph) {
    const std::string_view text = glyph.text();
    return text.size() == 1 ? is_letter(text[0]) || is_digit(text[0]) : text >= "Δ";
}

Reading reading_of(RowOfMarks row, std::vector<Glyph> glyphs) {
    float strength = 0;
    for (const Glyph& glyph : glyphs) {
        if (is_letter_or_digit(glyph)) strength += glyph.probability() * glyph.probability();
    }
    return {std::move(row), std::move(glyphs), strength};
}

/// Whether the glyphs explain most of the row. A character is about 0.65 times as wide as its line is high.
bool is_convincing(const Reading& reading) {
    return reading.strength >= std::max(1.4F, 0.7F * reading.row.frame.length / reading.row.frame.height);
}

class LineFinder {
  public:
    explicit LineFinder(const cv::Mat1b& grey)
        : grey_(grey), marks_(find_marks(grey)), explained_(marks_.size()) {}

    void read_along(Direction direction) {
        std::vector<RowOfMarks> rows = rows_worth_skimming(direction);
        std::vector<std::vector<Glyph>> glyphs = skim_rows(rows);
        std::vector<RowOfMarks> turned;
        for (size_t i = 0; i < rows.size(); ++i) {
            const bool convincing = add(reading_of(rows[i], std::move(glyphs[i])));
            if (!convincing && direction.degrees == 90 && rows[i].marks.size() > 2)
                turned.push_back({rows[i].frame.turned(), rows[i].marks});
        }
        glyphs = skim_rows(turned);
        for (size_t i = 0; i < turned.size(); ++i) add(reading_of(turned[i], std::move(glyphs[i])));
    }

    /// Where readings share marks, the strongest has them.
    std::vector<Reading> best_readings() {
        std::ranges::stable_sort(readings_, std::greater(), &Reading::strength);
        std::vector<bool> taken(marks_.size());
        std::vector<Reading> best;
        for (Reading& reading : readings_) {
            if (is_mostly(taken, reading.row)) continue;
            for (const int mark : reading.row.marks) taken[mark] = true;
            best.push_back(std::move(reading));
        }
        return best;
    }

  private:
    std::vector<std::vector<Glyph>> skim_rows(const std::vector<RowOfMarks>& rows) const {
        std::vector<LineFrame> frames(rows.size());
        std::ranges::transform(rows, frames.begin(), &RowOfMarks::frame);
        return skim(grey_, frames);
    }

    static bool is_mostly(const std::vector<bool>& flags, const RowOfMarks& row) {
        return 2 * std::ranges::count_if(row.marks, [&](int mark) { return flags[mark]; }) >=
               std::ssize(row.marks);
    }

    bool add(Reading reading) {
        const bool convincing = is_convincing(reading);
        // A slanting line can also be read, in pieces, at a nearby angle. So all of those angles are tried.
        const cv::Point2f along = reading.row.frame.along;
        const bool settles = convincing && (along.x * along.y == 0 || reading.strength >= 7);
        for (const int mark : reading.row.marks) explained_[mark] = explained_[mark] || settles;
        if (convincing || reading.strength >= (reading.row.frame.is_upright() ? 0.2F : 1.5F))
            readings_.push_back(std::move(reading));
        return convincing;
    }

    bool may_be_text(const RowOfMarks& row) const {
        const LineFrame& frame = row.frame;
        const auto stroked = std::ranges::count_if(row.marks, [&](int mark) { return !marks_[mark].solid; });
        if (skimming_cost(frame) > most_cost_of_a_line) return false;
        if (frame.is_upright()) {
            const bool may_be_capital_i =
                frame.height >= 12 && frame.length >= 2 && 3 * frame.length <= frame.height;
            return (stroked > 0 || may_be_capital_i) && (frame.length > frame.height || frame.height >= 7);
        }
        const bool vertical = frame.along.x == 0;
        return stroked >= (vertical ? 1 : 2) && frame.length >= (vertical ? 1.3F : 1.8F) * frame.height &&
               !is_mostly(explained_, row);
    }

    std::vector<RowOfMarks> rows_worth_skimming(Direction direction) const {
        const float angle = direction.degrees * std::numbers::pi_v<float> / 180;
        const cv::Point2f along(direction.degrees == 90 ? 0 : std::cos(angle), -std::sin(angle));
        std::vector<int> chosen;
        for (int i = 0; i < std::ssize(marks_); ++i) {
            if (!explained_[i] || direction.degrees == 90) chosen.push_back(i);
        }
        std::vector<RowOfMarks> rows = rows_of_marks(marks_, chosen, along);
        std::erase_if(rows, [&](const RowOfMarks& row) { return !may_be_text(row); });
        std::ranges::stable_sort(rows, std::greater(), [](const RowOfMarks& row) {
            return std::min(row.frame.height, 20.F) * std::sqrt(std::min<float>(row.marks.size(), 5));
        });
        size_t count = 0;
        while (count < rows.size() && (direction.budget -= skimming_cost(rows[count].frame)) >= 0) ++count;
        rows.resize(count);
        return rows;
    }

    cv::Mat1b grey_;
    std::vector<Mark> marks_;
    std::vector<bool> explained_;  ///< The marks of convincing readings.
    std::vector<Reading> readings_;
};

/// Parts the glyphs at spaces, and at gaps where something else lies between them.
std::vector<SkimmedWord> words_of(const LineFrame& line, const std::vector<Glyph>& glyphs) {
    std::vector<SkimmedWord> words;
    const float reach = 0.7F * line.height;  // From a glyph's centre to past its edge.
    for (size_t first = 0, end = 1; first < glyphs.size(); first = end++) {
        if (glyphs[first].text() == " ") continue;
        while (end < glyphs.size() && glyphs[end].text() != " " &&
               glyphs[end].at - glyphs[end - 1].at < 2.4F * reach)
            ++end;
        const float from = std::max(first > 0 ? glyphs[first - 1].at : 0, glyphs[first].at - reach);
        const float to =
            std::min(end < glyphs.size() ? glyphs[end].at : line.length, glyphs[end - 1].at + reach);
        if (to > from) words.push_back({line.part(from, to), {glyphs.begin() + first, glyphs.begin() + end}});
    }
    return words;
}

}  // namespace

std::string SkimmedWord::text() const {
    std::string text;
    for (const Glyph& glyph : glyphs) text += glyph.text();
    return text;
}

float SkimmedWord::confidence() const {
    float least = 2;
    for (const Glyph& glyph : glyphs) {
        if (is_letter_or_digit(glyph)) least = std::min(least, glyph.probability());
    }
    return least > 1 ? 0 : least;
}

std::vector<TextLine> find_text_lines(const cv::Mat1b& grey) {
    LineFinder finder(grey);
    for (const Direction direction : directions) finder.read_along(direction);
    std::vector<TextLine> lines;
    for (const Reading& reading : finder.best_readings()) {
        TextLine line{reading.row.frame, words_of(reading.row.frame, reading.glyphs)};
        if (!line.words.empty()) lines.push_back(std::move(line));
    }
    return lines;
}

cv::Mat1b grey_of(const cv::Mat& pixels) {
    if (pixels.channels() == 1) return pixels;
    cv::Mat1b grey;
    cv::cvtColor(pixels, grey, cv::COLOR_BGR2GRAY);
    return grey;
}

}  // namespace fovea
