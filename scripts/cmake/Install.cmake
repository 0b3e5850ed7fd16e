# What `cmake --install` and CPack deliver.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/splinecast)

install(TARGETS splinecast_program)
install(TARGETS splinecast EXPORT splinecastTargets)
install(DIRECTORY include/splinecast TYPE INCLUDE)
install(DIRECTORY samples ${PROJECT_BINARY_DIR}/schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/splinecast)
install(FILES ${PROJECT_BINARY_DIR}/man/splinecast.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY ${PROJECT_BINARY_DIR}/completions DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

install(EXPORT splinecastTargets NAMESPACE splinecast:: DESTINATION ${package_folder})
configure_package_config_file(scripts/cmake/splinecastConfig.cmake.in splinecastConfig.cmake INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(splinecastConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/splinecastConfig.cmake ${PROJECT_BINARY_DIR}/splinecastConfigVersion.cmake
    DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The splinecast maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded on demand, so nothing else finds them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libassimp${assimp_VERSION_MAJOR}, libtiff${tiff_abi}, libmuparser${muparser_abi}v5")
if(SPLINECAST_STUDIO)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS xdg-utils)
endif()
# Only a program that links the library needs these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libdraco-dev, libfmt-dev, libgeographiclib-dev, libglm-dev, libmeshoptimizer-dev, libpng-dev, libpolyclipping-dev, libpugixml-dev, libstb-dev, libtbb-dev, libtinygltf-dev, nlohmann-json3-dev, pkg-config, zlib1g-dev")
include(CPack)
