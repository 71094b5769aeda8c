#pragma once

#include "pointers/chance.h"
#include "pointers/corpus.h"

namespace fovea {

/// Changes gamma and gain, and sometimes makes a negative.
void change_tones(cv::Mat& pixels, Chance& chance);

/// A square BGR piece of `source` around `middle`: enlarged by `zoom`, turned, perhaps mirrored, and with
/// its tones changed.
Scene random_view(const Scene& source, cv::Point2f middle, float zoom, int side, Chance& chance);

/// The zoom at which the detector sees a figure, varied a little.
float random_zoom(const Scene& source, Chance& chance);

/// A piece of a real figure with pointers, labels and distractors drawn on it. `more_text` is the
/// probability of each further word.
Scene drawn_scene(const std::vector<Scene>& backgrounds, int side, Chance& chance, float more_text = 0.5F);

}  // namespace fovea
