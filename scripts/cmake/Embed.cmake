# Writes a source file whose one function gives another file's bytes.
# Usage: cmake -D input=FILE -D output=FILE.cpp -D function=NAME -P Embed.cmake
file(READ ${input} bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE ${output} "#include <string_view>
namespace splinecast {
std::string_view ${function}() {
    static constexpr unsigned char bytes[] = {${bytes}};
    return {reinterpret_cast<const char*>(bytes), sizeof bytes};
}
}
")
