#include "fovea/add_example.h"

#include "fovea/rgb_pictures.h"

namespace fovea {

void add_example(SearchRequest& request, std::string_view image, const Selection& selection) {
    check_example_count(request.image.examples.size() + 1);
    AnalysisOptions options;
    if (request.image.uses_optional_descriptor()) options.extras = {request.image.descriptor};
    request.image.examples.push_back(describe_example(image, selection, options));
    request.example_model = descriptor_model_id();
    request.example_pictures.emplace_back([bytes = std::make_shared<const std::string>(image),
                                           box = selection.box] { return example_pictures(*bytes, box); });
}

}  // namespace fovea
