# muparser evaluates --where. It is opened when the first rule is met, so that no other job waits for it to load.
pkg_check_modules(muparser REQUIRED muparser>=2.3)
string(REGEX MATCH "^[0-9]+" muparser_abi ${muparser_VERSION})

function(splinecast_use_muparser target)
    target_compile_definitions(${target} PRIVATE SPLINECAST_MUPARSER_SONAME="libmuparser.so.${muparser_abi}")
    target_include_directories(${target} SYSTEM PRIVATE ${muparser_INCLUDE_DIRS})
endfunction()
