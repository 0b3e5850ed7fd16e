# Assimp and Draco would add 5 ms to every start. Assimp is opened when it is first needed, and our own programs take
# Draco from its static archive.
find_library(draco_archive NAMES libdraco.a draco REQUIRED)

function(splinecast_use_assimp target)
    target_compile_definitions(${target} PRIVATE SPLINECAST_ASSIMP_SONAME="libassimp.so.${assimp_VERSION_MAJOR}")
    target_include_directories(${target} SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIRS})
endfunction()
