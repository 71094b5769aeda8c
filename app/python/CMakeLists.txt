find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)

pybind11_add_module(_fovea NO_EXTRAS module.cc)
target_link_libraries(_fovea PRIVATE fovea_indexer fovea_json)
install(TARGETS _fovea DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
