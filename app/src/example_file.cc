#include "example_file.h"

#include "fovea/add_example.h"
#include "fovea/bytes.h"
#include "fovea/limits.h"

namespace fovea::app {

void add_example_file(SearchRequest& request, const std::filesystem::path& image,
                      const std::optional<Box>& box) {
    std::string place;
    try {
        const std::string bytes = read_file(image, limits::image_bytes);
        place = image.string() + ": ";
        add_example(request, bytes, {box});
    } catch (const Error& error) {
        throw RequestError(place + error.what());
    }
}

}  // namespace fovea::app
