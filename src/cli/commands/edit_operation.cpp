#include "cli/commands/edit_operation.hpp"

#include <fmt/format.h>

#include "core/names.hpp"
#include "formats/common/json_document.hpp"
#include "formats/json/path_json.hpp"
#include "options/option.hpp"
#include "path/edit/edits.hpp"
#include "path/points/piece_shapes.hpp"
#include "path/spline/distances.hpp"
#include "platform/encoding.hpp"

namespace splinecast {
namespace {

struct Arguments {
    std::span<const std::string> words;
    UpAxis up;

    const std::string& operator[](std::size_t index) const { return words[index]; }
};

std::size_t index_of(const std::string& word) {
    return parse_value(takes::whole(0), word).as<std::size_t>();
}

Vec3 vector_of(const Arguments& arguments, std::size_t index) {
    const std::vector<double> v = parse_value(takes::numbers("X,Y,Z", 2, 3), arguments[index]).numbers;
    return v.size() == 2 || arguments.up == UpAxis::z ? from_plan(v[0], v[1], v.size() == 2 ? 0 : v[2])
                                                      : Vec3(v[0], v[1], v[2]);
}

TrackPiece piece_of(std::span<const std::string> words) {
    Json json{{"type", words.front()}};
    for (const std::string& word : words.subspan(1)) {
        const std::size_t sign = word.find('=');
        if (sign == std::string::npos) {
            throw OptionError(fmt::format("{} has no value; give KEY=VALUE", quote(word)));
        }
        const std::string value = word.substr(sign + 1);
        json[word.substr(0, sign)] = word.starts_with("name=")
                                         ? Json(as_utf8(value))
                                         : Json(parse_value(takes::number("VALUE"), value).number());
    }
    const std::string no_file;
    const TrackPiece piece = read_json_piece(JsonPlace(json, no_file));
    check_piece(piece, {.key = words.front()});
    return piece;
}

Draft insert_at(Draft draft, const Distance& distance) {
    const double* given = std::get_if<double>(&distance);
    const double metres = given != nullptr ? *given : checked_distance(Path(draft.path).spline(), distance, "insert");
    return edits::insert(std::move(draft), metres);
}

template <typename Function, typename... Values>
Edit with(Function function, const Values&... values) {
    return [=](Draft draft) { return function(std::move(draft), values...); };
}

struct Operation {
    std::string_view form;  // The operation's name, and then a word for each argument.
    Edit (*parse)(Arguments);

    [[nodiscard]] std::string_view name() const { return form.substr(0, form.find(' ')); }
};

constexpr auto sides = std::to_array<std::string_view>({"in", "out"});

constexpr auto operations = std::to_array<Operation>({
    {"append X,Y,Z", [](Arguments a) { return with(edits::append, vector_of(a, 0)); }},
    {"prepend X,Y,Z", [](Arguments a) { return with(edits::prepend, vector_of(a, 0)); }},
    {"move I X,Y,Z", [](Arguments a) { return with(edits::move, index_of(a[0]), vector_of(a, 1)); }},
    {"handle I in|out X,Y,Z",
     [](Arguments a) {
         return with(edits::drag_handle, index_of(a[0]), parse_value(takes::choice(sides), a[1]).as<HandleSide>(),
                     vector_of(a, 2));
     }},
    {"insert DISTANCE",
     [](Arguments a) {
         return with(insert_at, parse_value(takes::distance("DISTANCE", not_negative), a[0]).distance());
     }},
    {"remove I", [](Arguments a) { return with(edits::remove, index_of(a[0])); }},
    {"corner I", [](Arguments a) { return with(edits::make_corner, index_of(a[0])); }},
    {"smooth I", [](Arguments a) { return with(edits::make_smooth, index_of(a[0])); }},
    {"reverse", [](Arguments) { return with(edits::reverse); }},
    {"close", [](Arguments) { return with(edits::close); }},
    {"open", [](Arguments) { return with(edits::open); }},
    {"piece TYPE KEY=VALUE...", [](Arguments a) { return with(edits::add_piece, piece_of(a.words)); }},
});

}  // namespace

Edit parse_edit(const std::vector<std::string>& words, UpAxis up) {
    if (words.empty()) {
        return [](Draft draft) { return draft; };
    }
    const auto* operation = std::ranges::find(operations, words.front(), &Operation::name);
    if (operation == operations.end()) {
        std::vector<std::string_view> known(operations.size());
        std::ranges::transform(operations, known.begin(), &Operation::name);
        throw OptionError(
            fmt::format("{} is not an operation; {}", quote(words.front()), suggest(words.front(), known)));
    }
    const std::size_t wanted = split(operation->form, ' ').size();
    if (operation->form.ends_with("...") ? words.size() + 1 < wanted : words.size() != wanted) {
        throw OptionError(
            fmt::format("{} will not do; give {}", quote(fmt::format("{}", fmt::join(words, " "))), operation->form));
    }
    try {
        return operation->parse({std::span(words).subspan(1), up});
    } catch (const Error& error) {
        throw OptionError(fmt::format("{}: {}", operation->name(), error.what()));
    }
}

std::string list_operations() {
    std::string text;
    for (const Operation& operation : operations) {
        text += fmt::format("  {}\n", operation.form);
    }
    return text;
}

}  // namespace splinecast
