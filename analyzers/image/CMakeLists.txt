fovea_library(image <fmt/format.h> <opencv2/imgproc.hpp>)
target_link_libraries(fovea_image
  PUBLIC fovea_text fovea_encoder fovea_system::opencv_imgproc fovea_system::opencv_core
  PRIVATE PkgConfig::fovea_codecs PkgConfig::fovea_highway fovea_system::gif
          PkgConfig::fovea_crypto PkgConfig::fovea_poppler PkgConfig::fovea_pugixml PkgConfig::fovea_icu PkgConfig::fovea_zlib
          fovea_system::svm ${CMAKE_DL_LIBS})
# Only its header: the library is loaded when a figure first needs it.
find_path(FOVEA_tesseract_INCLUDE tesseract/capi.h REQUIRED)
target_include_directories(fovea_image SYSTEM PRIVATE ${FOVEA_tesseract_INCLUDE})
