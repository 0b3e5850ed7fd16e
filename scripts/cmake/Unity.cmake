# Most of a file's compile time goes on the libraries' headers and templates, which its neighbours use too. So each
# folder is compiled as one translation unit, and private names must differ within a folder.
function(splinecast_compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${SPLINECAST_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()
