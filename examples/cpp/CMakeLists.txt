cmake_minimum_required(VERSION 3.25)
project(FoveaExamples CXX)

if(NOT TARGET Fovea::plugin)
  find_package(Fovea REQUIRED)
endif()

# Searching by text or by an indexed figure links no OpenCV.
add_executable(rerank_search rerank_search.cc)
target_link_libraries(rerank_search PRIVATE Fovea::plugin)

add_executable(own_database own_database.cc)
target_link_libraries(own_database PRIVATE Fovea::indexer)
