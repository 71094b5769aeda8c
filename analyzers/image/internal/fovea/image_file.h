#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fovea {

/// "image/jpeg", "image/svg+xml", "application/pdf" and so on, by the first bytes. Nothing if it is no
/// picture that Fovea reads.
std::optional<std::string_view> image_media_type(std::string_view bytes);

struct ShowableImage {
    std::string bytes;
    std::string_view media_type;
    int width = 0, height = 0;  ///< Of the upright original, which is what boxes refer to.
};

/// An upright JPEG of any supported image, reduced to a longer side of at most `longer_side`, without the
/// file's metadata. Throws Error for an image that is damaged, of an unknown format or past the limits.
ShowableImage showable_image(std::string_view bytes, int longer_side = 1600);

}  // namespace fovea
