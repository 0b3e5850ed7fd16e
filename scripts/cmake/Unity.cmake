# Most of a file's compile time goes on the libraries' headers and templates, which its neighbours use too. So each
# folder of src, with those inside it, is one translation unit. The tests come last, so they are two, to keep two cores
# busy. Private names must differ in each.
function(splinecast_compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
        if(name MATCHES "^tests/(cli|formats|generate)/")
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP first_tests)
        elseif(name MATCHES "^(src/[a-z]+|tests)/")
            string(MAKE_C_IDENTIFIER ${CMAKE_MATCH_1} group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${SPLINECAST_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()
