find_package(Boost REQUIRED COMPONENTS unit_test_framework)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cc)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC BOOST_TEST_DYN_LINK)
target_compile_definitions(test_support PRIVATE
  FOVEA_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FOVEA_PROGRAM="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fovea")
# Optimising test bodies would only slow the build.
target_compile_options(test_support PUBLIC -O0)
target_link_libraries(test_support PUBLIC
  Boost::unit_test_framework fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

# One program for each folder here. It sees the private headers in SOURCES and links what follows.
function(fovea_tests name sources)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${name}/*.cc)
  if(files)
    add_executable(test_${name} ${files})
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/${sources})
    target_link_libraries(test_${name} PRIVATE test_support ${ARGN})
    fovea_precompile(test_${name} <boost/test/unit_test.hpp> <fmt/format.h> <nlohmann/json.hpp>)
    add_test(NAME ${name} COMMAND test_${name} --report_level=short --log_level=warning)
  endif()
endfunction()

fovea_find_library(opencv_imgcodecs opencv2/imgcodecs.hpp)
fovea_tests(scorer scorer/src fovea_text PkgConfig::fovea_highway)
fovea_tests(text analyzers/text/src fovea_text)
fovea_tests(image analyzers/image/src
  fovea_image fovea_example fovea_system::opencv_imgcodecs PkgConfig::fovea_codecs PkgConfig::fovea_highway)
if(FOVEA_TRAINING)
  fovea_tests(training training/src fovea_training)
  target_include_directories(test_training PRIVATE ${PROJECT_SOURCE_DIR}/analyzers/image/src)
endif()
fovea_tests(plugin plugin/src fovea_plugin)
fovea_tests(indexer indexer/src fovea_indexer PkgConfig::fovea_archive PkgConfig::fovea_httplib)
target_include_directories(test_indexer PRIVATE ${PROJECT_SOURCE_DIR}/plugin/src)
fovea_tests(app app/src fovea_indexer PkgConfig::fovea_httplib)
if(TARGET test_app)
  add_dependencies(test_app fovea)
endif()

add_test(NAME installed_package
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed_package ${PROJECT_BINARY_DIR} ${CMAKE_INSTALL_LIBDIR})

if(FOVEA_PYTHON)
  add_test(NAME python COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/python/run ${PROJECT_BINARY_DIR})
endif()

add_test(NAME documented_commands
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/documented_commands ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

# Linked only by scripts/fuzz, but always compiled, so that it keeps up with the code.
add_library(fuzz_entry OBJECT fuzz/parsers.cc support/drawn_pdf.cc)
target_include_directories(fuzz_entry PRIVATE . ${PROJECT_SOURCE_DIR}/indexer/src)
target_link_libraries(fuzz_entry PUBLIC fovea_indexer fmt::fmt)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzz_parsers)
  target_link_libraries(fuzz_parsers PRIVATE fuzz_entry)
  target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)
endif()
