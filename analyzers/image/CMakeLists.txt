fovea_library(image <fmt/format.h> <opencv2/imgproc.hpp>)
target_link_libraries(fovea_image
  PUBLIC fovea_text fovea_system::opencv_imgproc fovea_system::opencv_core
  PRIVATE PkgConfig::fovea_codecs PkgConfig::fovea_highway fovea_system::gif
          PkgConfig::fovea_crypto PkgConfig::fovea_pugixml fovea_system::svm)
