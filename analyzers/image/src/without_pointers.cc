// Lets the program link until the pointer recogniser's definitions, which take precedence, are there.
#include "pointers/find_pointers.h"

namespace fovea {

[[gnu::weak]] Overlays find_pointers(const cv::Mat&, const Figure&) {
    return {};
}
[[gnu::weak]] void erase_ink(cv::Mat&, const cv::Mat&) {}
[[gnu::weak]] std::string pointer_model_id() {
    return "none";
}
[[gnu::weak]] void draw_analysis(cv::Mat&, const Analysis&) {}

}  // namespace fovea
