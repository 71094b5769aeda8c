#pragma once

#include <opencv2/core.hpp>

#include "pointers/chance.h"

namespace fovea {

enum class Finding {
    liver_lesion,
    aortic_aneurysm,
    renal_cyst,
    brain_tumour,
    lung_nodule,
    gallstone,
    granuloma
};

/// A drawn imitation of a medical image.
struct Phantom {
    cv::Mat pixels;      ///< BGR, 512 pixels square.
    cv::Point2f centre;  ///< Of the finding.
    float radius = 0;
    float approach = 0;  ///< The direction, in radians, of a pointer that has room to reach it.
};

/// Draws the kind of image that would show `finding`, with it or without.
Phantom draw_phantom(Finding finding, bool present, Chance& chance);

}  // namespace fovea
