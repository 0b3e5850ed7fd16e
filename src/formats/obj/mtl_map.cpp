#include "formats/obj/mtl_map.hpp"

#include "core/limits.hpp"
#include "core/words.hpp"

namespace splinecast {
namespace {

/// `-imfchan` names a channel by one of these, in the order of ImageChannel. "m" is the matte.
constexpr auto channel_letters = std::to_array<std::string_view>({"r", "g", "b", "m", "l"});

void apply_map_option(const std::string& option, Words values, PhongMaterial::Map& map) {
    const auto number = [&](std::size_t i, double fallback) {
        const double value = i < values.size() ? parse_number(values[i]).value_or(fallback) : fallback;
        return std::abs(value) <= limits::coordinate ? value : fallback;
    };
    const std::string word = lowercase(values.front());
    if (option == "-s") {
        map.scale = {number(0, 1), number(1, 1)};
    } else if (option == "-o") {
        map.offset = {number(0, 0), number(1, 0)};
    } else if (option == "-bm") {
        map.strength = number(0, 1);
    } else if (option == "-clamp") {
        map.sampler.wraps.fill(word == "on" ? Wrap::clamp : Wrap::repeat);
    } else if (const auto* letter = std::ranges::find(channel_letters, word);
               option == "-imfchan" && letter != channel_letters.end()) {
        map.channel = static_cast<ImageChannel>(letter - channel_letters.begin());
    }
}

/// Applies the options that the words start with, and gives the words that are left. Every option has one value, and
/// some have more numbers.
Words take_map_options(Words words, std::size_t words_kept, PhongMaterial::Map& map) {
    while (words.size() >= 2 + words_kept && words.front().starts_with('-')) {
        std::size_t end = 2;
        while (end + words_kept < words.size() && parse_number(words[end])) {
            ++end;
        }
        apply_map_option(lowercase(words.front()), words.subspan(1, end - 1), map);
        words = words.subspan(end);
    }
    return words;
}

}  // namespace

PhongMaterial::Map read_mtl_map(const ObjStatements& statement) {
    PhongMaterial::Map map;
    const Words words = take_map_options(statement.words(), 1, map);
    const std::string_view rest = statement.rest();
    std::string_view name = rest.substr(static_cast<std::size_t>(words.front().data() - rest.data()));
    // 3ds Max and others put options after the name.
    const auto late = std::ranges::find_if(words.subspan(1), [](std::string_view word) {
        return word == "-bm" || word == "-s" || word == "-o" || word == "-clamp" || word == "-imfchan";
    });
    if (late != words.end() && take_map_options({late, words.end()}, 0, map).empty()) {
        name = trim(name.substr(0, static_cast<std::size_t>(late->data() - name.data())));
    }
    if (const std::size_t end = name.find('"', 1); name.starts_with('"') && end != std::string_view::npos) {
        name = name.substr(1, end - 1);
    }
    map.image = name;
    return map;
}

}  // namespace splinecast
