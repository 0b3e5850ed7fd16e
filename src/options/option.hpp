// An option, declared once. The command line, its help, a scene's keys and their schema are derived from these.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry.hpp"
#include "core/limits.hpp"
#include "core/option_error.hpp"
#include "core/words.hpp"
#include "formats/common/json_place.hpp"
#include "options/command.hpp"
#include "platform/input_file.hpp"
#include "splinecast/diagnostics.hpp"
#include "splinecast/rules.hpp"

namespace splinecast {

struct Choice;
struct Settings;

/// What an option was given, checked against its type.
struct Value {
    std::vector<double> numbers;  // For a choice among words, the index of the word.
    std::string text;
    std::vector<std::string> names;  // Where distances are given: for each, its name, or nothing if it is a number.
    std::filesystem::path folder;    // The folder that a file's name is relative to.
    std::vector<Choice> own;         // A mesh's own options.
    std::optional<JsonPlace> place;  // A path that is written out in a scene, in place of a file's name.

    [[nodiscard]] std::filesystem::path file() const {
        return text == standard_stream ? std::filesystem::path(text) : folder / text;
    }

    [[nodiscard]] double number() const { return numbers.front(); }
    [[nodiscard]] Vec3 vector() const {
        return numbers.size() == 1 ? Vec3(number()) : Vec3(numbers[0], numbers[1], numbers[2]);
    }

    [[nodiscard]] Distance distance(std::size_t index = 0) const {
        return names[index].empty() ? Distance(numbers[index]) : names[index];
    }
    [[nodiscard]] Stretch stretch() const { return {distance(0), distance(1)}; }
    [[nodiscard]] Vec2 pair() const { return {numbers[0], numbers[1]}; }

    template <typename Type>
    [[nodiscard]] Type as() const {
        return static_cast<Type>(static_cast<std::int64_t>(number()));
    }
};

struct Range {
    double least = -limits::coordinate;
    double most = limits::coordinate;
    bool above_least = false;  // `least` itself is excluded.
};

constexpr Range positive{.least = 0, .above_least = true};
constexpr Range not_negative{.least = 0};

/// As the `most` of a ValueType: there is no limit.
constexpr std::size_t any_count = SIZE_MAX;

struct ValueType {
    enum class Kind { flag, numbers, whole, choice, text, file, mesh, path };

    Kind kind = Kind::flag;
    std::string_view form;  // How help shows the value, such as "X,Y,Z".
    Range range;
    std::size_t fewest = 1;  // The option takes exactly `fewest` or exactly `most` numbers, or any number.
    std::size_t most = 1;
    Words words;
    bool is_output = false;     // A file that is written, and so need not exist.
    std::size_t distances = 0;  // So many of the first numbers are distances, which may be names.
};

namespace takes {

constexpr ValueType number(std::string_view form, Range range = {}) {
    return {ValueType::Kind::numbers, form, range};
}

constexpr ValueType numbers(std::string_view form, std::size_t fewest, std::size_t most, Range range = {}) {
    return {ValueType::Kind::numbers, form, range, fewest, most};
}

/// Numbers of which the first `distances` are on the path. If the form has a colon, one may follow the distance.
constexpr ValueType distances(std::string_view form, std::size_t distances, std::size_t fewest, std::size_t most) {
    return {.kind = ValueType::Kind::numbers, .form = form, .fewest = fewest, .most = most, .distances = distances};
}

constexpr ValueType distance(std::string_view form, Range range = {}) {
    return {.kind = ValueType::Kind::numbers, .form = form, .range = range, .distances = 1};
}

constexpr ValueType stretch = distances("FROM,TO", 2, 2, 2);

/// A double holds every whole number up to this.
constexpr double largest_whole = 1e15;

constexpr ValueType whole(double least, double most = largest_whole) {
    return {ValueType::Kind::whole, "N", {least, most}};
}

constexpr ValueType choice(Words words) {
    return {.kind = ValueType::Kind::choice, .words = words};
}

constexpr ValueType text(std::string_view form) {
    return {ValueType::Kind::text, form};
}

constexpr ValueType file(std::string_view form = "FILE") {
    return {ValueType::Kind::file, form};
}

constexpr ValueType output_file() {
    return {.kind = ValueType::Kind::file, .form = "FILE", .is_output = true};
}

constexpr ValueType mesh(std::string_view form) {
    return {ValueType::Kind::mesh, form};
}

constexpr ValueType path(std::string_view form) {
    return {ValueType::Kind::path, form};
}

/// Several words with commas between them, which a scene may give as a list.
constexpr ValueType words(std::string_view form) {
    return {.kind = ValueType::Kind::text, .form = form, .most = any_count};
}

/// A name, or a point, which a scene may give as a list of numbers.
constexpr ValueType name_or_point(std::string_view form) {
    return {.kind = ValueType::Kind::text, .form = form, .fewest = 3, .most = 3};
}

constexpr ValueType nothing;

}  // namespace takes

struct Option {
    std::string_view name;  // The option's name, without its leading dashes.
    ValueType type;
    CommandSet commands;
    std::string_view help;
    void (*apply)(Settings&, const Value&) = nullptr;
    std::string_view fallback;  // The default, as it would be typed.

    CommandSet required;
    CommandSet positional;
    bool repeats = false;
    bool gathers = false;  // One flag takes all the words that follow it.
    char letter = 0;
    bool in_scene = true;  // False for what says where and how a job runs, not what it makes.
};

/// The option's values, in the order given.
struct Choice {
    const Option* option = nullptr;
    std::vector<Value> values;
    std::size_t overridden = 0;  // How many earlier values were replaced, if the option does not repeat.
};

using Choices = std::vector<Choice>;

/// Parses an option's text. Throws an OptionError that says what is wrong with the text, and what would be right.
[[nodiscard]] Value parse_value(const ValueType& type, const std::string& text);

/// How help shows a value of this type, such as "M" or "level|minimal".
[[nodiscard]] std::string form_of(const ValueType& type);

/// What messages call an option: "--tolerance", or "PATH" where the option is positional.
[[nodiscard]] std::string label_of(const Option& option, Command command);

}  // namespace splinecast
