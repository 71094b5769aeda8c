include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Fovea)
install(EXPORT Fovea NAMESPACE Fovea:: FILE FoveaTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(FoveaConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/FoveaConfig.cmake cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/FoveaConfigVersion.cmake
  DESTINATION ${package_folder})

# Relative to the .pc files, so that they hold under any --prefix.
file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(name fovea fovea-indexer)
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME fovea)
set(CPACK_PACKAGE_CONTACT "The Fovea project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Tesseract and librsvg are loaded at run time, so dpkg-shlibdeps does not see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "librsvg2-2, libtesseract5, poppler-data, tesseract-ocr-eng")
set(CPACK_STRIP_FILES ON)
include(CPack)
