#pragma once

#include <random>

#include "fovea/analysis.h"
#include "fovea/figure.h"

namespace fovea::test {

/// Seeded figures with made-up descriptors, for tests that need no image.
class RandomFigures {
  public:
    explicit RandomFigures(unsigned seed) : random_(seed) {}

    unsigned below(unsigned limit) { return random_() % limit; }
    float share() { return static_cast<float>(below(10'000)) / 10'000; }

    std::vector<float> histogram(int bins) {
        std::vector<float> weights(bins);
        for (float& weight : weights) weight = below(3) == 0 ? 0 : share() * share() * share();
        return weights;
    }

    Descriptor descriptor() {
        Descriptor made{{share(),
                         {share(), share()},
                         {share() / 2, share() / 2, 0.6F, 0.9F},
                         share(),
                         share(),
                         share(),
                         share()}};
        for (const BinRange range :
             {lightness_bins, green_red_bins, blue_yellow_bins, gist_bins, phog_bins}) {
            made.set_histogram(range, histogram(range.count));
        }
        made.signature = vector(64);
        return made;
    }

    Vector vector(size_t length, ModelId model = 0) {
        std::vector<float> direction(length);
        for (float& coordinate : direction) coordinate = share() - 0.5F;
        return quantise(model, direction);
    }

    Region region() {
        const auto x = static_cast<float>(below(300));
        const auto y = static_cast<float>(below(200));
        return {{x, y, x + 50, y + 40}, descriptor()};
    }

    Analysis analysis(unsigned pointers) {
        Analysis made{400, 300, descriptor()};
        made.panels = {{{0, 0, 400, 300}, "", "", made.whole}};
        for (int i = 0; i < 3; ++i) made.regions.push_back(region());
        for (unsigned i = 0; i < pointers; ++i) {
            made.pointers.push_back(
                {PointerKind::arrow, {10, 20}, Point{30, 40}, 0.9F, "white", "", region()});
        }
        made.modality = {{below(2) == 0 ? "ct" : "mr", 0.9F}};
        made.thumbnail = "thumbnail";
        return made;
    }

    Figure figure(unsigned number) {
        static constexpr std::array words{"liver", "cyst",    "kidney", "axial",
                                          "large", "patient", "small",  "round"};
        Figure made{"f" + std::to_string(number)};
        for (unsigned left = 2 + below(5); left > 0; --left)
            made.caption += std::string(words[below(words.size())]) + ' ';
        made.article = "PMC" + std::to_string(number / 3);
        made.date = std::to_string(2010 + below(5));
        return made;
    }

  private:
    std::mt19937 random_;
};

}  // namespace fovea::test
