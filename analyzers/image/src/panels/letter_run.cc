#include "panels/letter_run.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "descriptors/describe_region.h"

namespace fovea {
namespace {

/// A candidate, taken to be one letter of the alphabet in one case.
struct Reading {
    const IsolatedLetter* candidate;
    float log_probability;
    float log_size;  ///< Of the height that a capital of its font would have.
};

bool is_among(char letter, std::string_view letters) {
    return letters.find(letter) != letters.npos;
}

float probability_of(const IsolatedLetter& candidate, char letter) {
    const bool either_case = is_among(letter, "cCkKoOpPsSuUvVwWxXzZ");
    float sum = 0;
    for (const GlyphGuess& guess : candidate.guesses) {
        if (guess.text.size() != 1) continue;
        const char read = guess.text[0];
        if (read == letter || (either_case && (read ^ letter) == ('a' ^ 'A')) ||
            (is_among(letter, "Il") && is_among(read, "Il1|")))
            sum += guess.probability;
    }
    return sum;
}

std::vector<Reading> readings_as(const std::vector<IsolatedLetter>& candidates, char letter) {
    constexpr size_t most_readings = 24;
    std::vector<Reading> readings;
    for (const IsolatedLetter& candidate : candidates) {
        const float probability = probability_of(candidate, letter);
        if (probability < 0.02F) continue;
        // Brackets set the height, but a full stop does not.
        const bool bracketed = candidate.punctuated && candidate.box.width() < 1.7F * candidate.box.height();
        const float share = is_among(letter, "acemnorsuvwxz") && !bracketed ? 0.75F : 1;
        readings.push_back(
            {&candidate, std::log(probability), std::log(std::max(1.F, candidate.box.height()) / share)});
    }
    std::ranges::stable_sort(readings, std::greater{}, &Reading::log_size);
    readings.resize(std::min(readings.size(), most_readings));
    return readings;
}

/// Grows runs from single letters. Each letter of a run earns a gain, which is positive if it is read clearly
/// and looks and stands like the others.
class RunFinder {
  public:
    RunFinder(const std::vector<IsolatedLetter>& candidates, cv::Rect content, int expected, char first)
        : content_(content),
          side_(static_cast<float>(std::max(content.width, content.height))),
          expected_(expected) {
        for (int i = 0; i < 26; ++i) readings_[i] = readings_as(candidates, static_cast<char>(first + i));
    }

    /// The best run that grows from one of the first few letters, and the sum of its gains.
    std::pair<LetterRun, float> best() const {
        std::pair<LetterRun, float> best{{}, 0};
        for (int name = 0; name < std::clamp(expected_, 3, 5); ++name) {
            for (const Reading& seed : readings_[name]) {
                if (auto grown = grow(name, seed); grown.second > best.second) best = std::move(grown);
            }
        }
        return best;
    }

  private:
    using Run = std::array<const Reading*, 26>;

    float gain_alone(int name, const Reading& reading) const {
        const Box& box = reading.candidate->box;
        const float size = std::clamp(reading.log_size - std::log(side_ / 55), -1.F, 0.4F);
        const float from_corner = std::hypot(box.x0 - content_.x, box.y0 - content_.y) / side_;
        return 2 + 0.5F * reading.log_probability + size - (reading.candidate->starts_line ? 0.5F : 0) +
               (name == 0 ? 1.5F * std::exp(-10 * from_corner) : 0) -
               (expected_ > 0 && name >= expected_ ? 1.5F : 0);
    }

    float gain_in(const Run& run, const Reading& seed, int name, const Reading& reading) const {
        const Box& box = reading.candidate->box;
        const float height = std::exp(seed.log_size);
        bool aligned = false;
        const Reading* previous = nullptr;
        for (int other = 0; other < std::ssize(run); ++other) {
            if (run[other] == nullptr) continue;
            const Box& known = run[other]->candidate->box;
            const float across = std::abs(box.x0 - known.x0), down = std::abs(box.y1 - known.y1);
            // Letters that stand close together belong to a key or an axis.
            if (std::max(across, down) < std::max(side_ / 16, 2 * height)) return -INFINITY;
            aligned |= std::min(across, down) < 0.6F * height;
            if (other < name) previous = run[other];
        }
        const bool backward = previous != nullptr && box.x0 < previous->candidate->box.x1 &&
                              box.y0 < previous->candidate->box.y1;
        const float misfit = std::max(
            0.F, std::abs(reading.log_size - seed.log_size) - (seed.candidate->punctuated ? 0.15F : 0.06F));
        return gain_alone(name, reading) - 7 * misfit + (aligned ? 0.5F : -0.5F) - (backward ? 1.5F : 0) -
               (reading.candidate->punctuated != seed.candidate->punctuated ? 1 : 0);
    }

    std::pair<LetterRun, float> grow(int seed_name, const Reading& seed) const {
        Run run{};
        run[seed_name] = &seed;
        LetterRun result;
        float total = 0;
        for (int name = 0, missed = 0;
             name < std::ssize(run) && (missed < 2 || name < std::max(3, expected_)); ++name) {
            // Past the caption's parts, a letter after a gap must make up for it.
            const float gap_cost = name < expected_ ? 0 : 1.2F * static_cast<float>(missed);
            float best = name == seed_name ? gain_alone(name, seed) : gap_cost;
            for (const Reading& reading : readings_[name]) {
                if (name == seed_name) break;
                if (const float gain = gain_in(run, seed, name, reading); gain > best) {
                    best = gain;
                    run[name] = &reading;
                }
            }
            missed = run[name] == nullptr ? missed + 1 : 0;
            if (run[name] == nullptr) continue;
            total += best - gap_cost;
            result.letters.push_back(
                {static_cast<char>('A' + name),
                 covering_rect(run[name]->candidate->box, cv::Size(content_.br()) + cv::Size(1, 1))});
        }
        if (result.letters.size() < (expected_ > 0 ? 1 : 2)) return {};
        result.merit = total / static_cast<float>(result.letters.size());
        return {result, total};
    }

    cv::Rect content_;
    float side_;
    int expected_;
    std::array<std::vector<Reading>, 26> readings_;
};

}  // namespace

LetterRun find_letter_run(const std::vector<IsolatedLetter>& candidates, cv::Rect content, int expected) {
    const auto [capitals, capitals_gain] = RunFinder(candidates, content, expected, 'A').best();
    const auto [small, small_gain] = RunFinder(candidates, content, expected, 'a').best();
    // Small letters may number the parts of a panel that has a capital.
    const bool sure_of_capitals = capitals.letters.size() >= 2 && capitals.merit > 1.5F &&
                                  capitals.letters[0].name == 'A' && std::ssize(small.letters) != expected;
    return capitals_gain >= small_gain || sure_of_capitals ? capitals : small;
}

}  // namespace fovea
