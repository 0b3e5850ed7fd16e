// RapidJSON reads the text, since it is several times as fast as nlohmann/json, whose values the rest of the code uses.
#include "formats/common/json_document.hpp"

#include <charconv>
#include <iterator>
#include <unordered_set>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "core/words.hpp"
#include "platform/encoding.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

/// The number, if all of the text is one that the type holds.
template <typename Number>
std::optional<Number> exactly(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

// NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method): RapidJSON names the events.
class Builder final : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
public:
    Builder(std::string_view text, const std::string& file)
        : text_(text), file_(file), stream_(text.data(), text.size()) {}

    Json build() && {
        // RapidJSON's own conversion of numbers is not always exact.
        constexpr unsigned flags = unsigned{rapidjson::kParseCommentsFlag} |
                                   unsigned{rapidjson::kParseValidateEncodingFlag} |
                                   unsigned{rapidjson::kParseNumbersAsStringsFlag};
        if (const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream_, *this); result.IsError()) {
            const std::string_view reason = result.Code() == rapidjson::kParseErrorUnspecificSyntaxError
                                                ? "A comment is not closed, or a slash is astray."
                                                : rapidjson::GetParseError_En(result.Code());
            fail(fmt::format("this is not valid JSON ({}); look for a missing or extra comma, quote or bracket",
                             lowercase(std::string(reason.substr(0, reason.size() - 1)))));
        }
        return std::move(values_.front());
    }

    bool Null() { return add(nullptr); }
    bool Bool(bool value) { return add(value); }
    bool String(const char* text, unsigned size, bool /*is_copy*/) { return add(as_utf8({text, size})); }
    bool StartObject() { return open(); }
    bool StartArray() { return open(); }

    bool RawNumber(const char* digits, unsigned size, bool /*is_copy*/) {
        const std::string_view text(digits, size);
        if (const auto whole = exactly<Json::number_unsigned_t>(text)) {
            return add(*whole);
        }
        if (const auto negative = exactly<Json::number_integer_t>(text)) {
            return add(*negative);
        }
        const std::optional<double> number = exactly<double>(text);
        if (!number && std::abs(exactly<long double>(text).value_or(0)) > 1) {
            fail(fmt::format("the number {} is too large; give a smaller one", quote(text)));
        }
        return add(number.value_or(0));
    }

    bool Key(const char* text, unsigned size, bool /*is_copy*/) {
        std::string name = as_utf8({text, size});
        if (has_key(open_.back(), name)) {
            fail(fmt::format("the key {} is given twice; remove one", quote(name)));
        }
        keys_.push_back(std::move(name));
        return true;
    }

    /// Members are added all at once: one by one, each would search the others, and growing would copy them.
    bool EndObject(unsigned /*count*/) {
        const std::span<Json> values = open_values();
        Json::object_t object;
        object.reserve(values.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            object.emplace_back(std::move(keys_[open_.back().first_key + i]), std::move(values[i]));
        }
        return close(std::move(object));
    }

    bool EndArray(unsigned /*count*/) {
        const std::span<Json> values = open_values();
        return close(Json::array_t(std::make_move_iterator(values.begin()), std::make_move_iterator(values.end())));
    }

    // NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

private:
    /// An array or an object that is being read. Its contents so far are on top of `keys_` and `values_`.
    struct Container {
        std::size_t first_key = 0;
        std::size_t first_value = 0;
        std::unordered_set<std::string> later_keys;
    };

    /// The first few keys are searched, which is faster than a set for the usual small object.
    bool has_key(Container& object, const std::string& name) const {
        constexpr std::size_t few = 16;
        const auto keys = std::span(keys_).subspan(object.first_key);
        const auto first = keys.first(std::min(keys.size(), few));
        return std::ranges::find(first, name) != first.end() ||
               (keys.size() >= few && !object.later_keys.insert(name).second);
    }

    std::span<Json> open_values() { return std::span(values_).subspan(open_.back().first_value); }

    [[noreturn]] void fail(const std::string& problem) const {
        throw Error({file_, line_at(text_, std::min(stream_.Tell(), text_.find_last_not_of(" \n")))}, problem);
    }

    bool add(Json value) {
        values_.push_back(std::move(value));
        return true;
    }

    bool open() {
        stop_if_cancelled();
        if (open_.size() == limits::nesting) {
            fail(fmt::format("brackets nest past the limit of {} deep; flatten the file", limits::nesting));
        }
        open_.push_back({keys_.size(), values_.size()});
        return true;
    }

    bool close(Json container) {
        keys_.resize(open_.back().first_key);
        values_.resize(open_.back().first_value);
        open_.pop_back();
        return add(std::move(container));
    }

    std::string_view text_;
    const std::string& file_;
    rapidjson::MemoryStream stream_;
    std::vector<Container> open_;
    std::vector<std::string> keys_;
    Json::array_t values_;
};

}  // namespace

Json parse_json(std::string_view text, const std::string& file) {
    return Builder(text.substr(text.starts_with(utf8_mark) ? utf8_mark.size() : 0), file).build();
}

const Json& member_or_null(const Json& value, const std::string& key) {
    static const Json null;
    const auto found = value.find(key);
    return found == value.end() ? null : *found;
}

double layer_in(const Json& tags) {
    const Json& tag = member_or_null(tags, "layer");
    if (tag.is_number()) {
        return tag.get<double>();
    }
    const double layer = tag.is_string() ? parse_number(trim(tag.get<std::string>())).value_or(0) : 0;
    return std::isfinite(layer) ? layer : 0;
}

}  // namespace splinecast
