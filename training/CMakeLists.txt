# What makes the built-in models. It is not installed, and it sees the image analyzer's private headers.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cc)
add_library(fovea_training STATIC ${sources})
target_include_directories(fovea_training PUBLIC internal PRIVATE src ${PROJECT_SOURCE_DIR}/analyzers/image/src)
target_link_libraries(fovea_training
  PUBLIC fovea_image
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json fovea_system::svm)
fovea_embed(fovea_training labels)
fovea_precompile(fovea_training <fmt/format.h> <opencv2/imgproc.hpp>)

add_executable(panel_examples programs/panel_examples.cc)
target_include_directories(panel_examples PRIVATE ${PROJECT_SOURCE_DIR}/analyzers/image/src)
target_link_libraries(panel_examples PRIVATE fovea_image fmt::fmt nlohmann_json::nlohmann_json)
