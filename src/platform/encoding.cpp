#include "platform/encoding.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <optional>
#include <utility>

#include <iconv.h>

#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

/// Converts the bytes between two encodings. Nothing if they are not valid in `from`, or iconv lacks the conversion.
std::optional<std::string> convert(std::string& bytes, const char* from, const char* to = "UTF-8") {
    iconv_t converter = ::iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return std::nullopt;
    }
    std::string text(3 * bytes.size(), '\0');  // No character grows to more than three times its size.
    char* input = bytes.data();
    char* output = text.data();
    std::size_t input_left = bytes.size();
    std::size_t output_left = text.size();
    ::iconv(converter, &input, &input_left, &output, &output_left);
    ::iconv_close(converter);
    text.resize(text.size() - output_left);
    return input_left == 0 ? std::optional(std::move(text)) : std::nullopt;
}

/// Which UTF-16 the bytes are in, or null for neither. With no byte-order mark, the zero half of a first character that
/// is ASCII gives UTF-16 away.
const char* utf16_flavour(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[0] != 0 && bytes[1] == 0)) {
        return "UTF-16LE";
    }
    if (bytes.starts_with("\xFE\xFF") || (bytes.size() > 1 && bytes[0] == 0 && bytes[1] != 0)) {
        return "UTF-16BE";
    }
    return nullptr;
}

void unify_line_ends(std::string& text) {
    if (text.find('\r') == std::string::npos) {
        return;
    }
    std::size_t size = 0;
    char previous = 0;
    for (const char letter : text) {
        if (letter != '\n' || previous != '\r') {
            text[size++] = letter == '\r' ? '\n' : letter;
        }
        previous = letter;
    }
    text.resize(size);
}

}  // namespace

std::string as_utf8(std::string text) {
    const auto is_ascii = [](char letter) { return static_cast<signed char>(letter) >= 0; };
    // Going by way of UTF-16 refuses surrogates and code points past U+10FFFF, as JSON writers do.
    if (std::ranges::all_of(text, is_ascii) || convert(text, "UTF-8", "UTF-16LE")) {
        return text;
    }
    for (const char* encoding : {"WINDOWS-1252", "ISO-8859-1"}) {  // The first leaves five bytes undefined.
        if (std::optional<std::string> converted = convert(text, encoding)) {
            return std::move(*converted);
        }
    }
    std::ranges::replace_if(
        text, [&](char letter) { return !is_ascii(letter); }, '?');
    return text;
}

std::string decode_text(std::string bytes, const std::string& file) {
    if (const char* flavour = utf16_flavour(bytes)) {
        std::optional<std::string> converted = convert(bytes, flavour);
        if (!converted) {
            throw Error({file},
                        "the file starts as UTF-16 text, but is damaged or is not text; save it again as UTF-8");
        }
        bytes = std::move(*converted);
    }
    if (bytes.starts_with(utf8_mark)) {
        bytes.erase(0, utf8_mark.size());
    }
    unify_line_ends(bytes);
    if (const std::size_t zero = bytes.find('\0'); zero != std::string::npos) {
        throw Error({file, line_at(bytes, zero)},
                    "the file holds a zero byte, so it is not text; save it again as UTF-8");
    }
    return as_utf8(std::move(bytes));
}

std::size_t line_at(std::string_view text, std::size_t offset) {
    return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace splinecast
