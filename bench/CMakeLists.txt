find_package(benchmark REQUIRED)
fovea_find_library(opencv_imgcodecs opencv2/imgcodecs.hpp)

# Each NAME.cc is the program bench_NAME.
file(GLOB sources CONFIGURE_DEPENDS *.cc)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/analyzers/image/src)
  target_link_libraries(bench_${name} PRIVATE fovea_indexer benchmark::benchmark fmt::fmt
    fovea_system::opencv_imgcodecs nlohmann_json::nlohmann_json PkgConfig::fovea_eigen)
endforeach()

foreach(name modality_roc pointer_templates)
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/training/src)
  target_link_libraries(bench_${name} PRIVATE fovea_training)
endforeach()

fovea_find_library(opencv_features2d opencv2/features2d.hpp)
target_link_libraries(bench_sources PRIVATE fovea_system::opencv_features2d)

find_package(OpenMP REQUIRED)
find_package(LAPACK REQUIRED)
fovea_find_library(faiss faiss/Index.h)
foreach(name rerank search)
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/plugin/src)
  target_link_libraries(bench_${name} PRIVATE fovea_system::faiss LAPACK::LAPACK OpenMP::OpenMP_CXX)
endforeach()
