#include "formats/common/json_document.hpp"

#include <iterator>
#include <memory>
#include <unordered_set>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "core/words.hpp"
#include "platform/encoding.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

/// An iterator over text that tells how far the parser has come, which its events do not.
struct WatchedText {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* place;
    const char** latest;

    reference operator*() const { return *place; }
    WatchedText& operator++() {
        *latest = place++;
        return *this;
    }
    bool operator==(const WatchedText& other) const { return place == other.place; }
};

/// The reason in one of nlohmann/json's messages, which start with an error code and the position, and may end with a
/// long excerpt.
std::string plain_reason(std::string_view message) {
    constexpr std::size_t longest = 160;
    for (const std::string_view lead : {"] ", " - "}) {
        if (const std::size_t found = message.find(lead); found != std::string_view::npos) {
            message.remove_prefix(found + lead.size());
        }
    }
    return std::string(shortened(message, longest));
}

class Builder final : public Json::json_sax_t {
public:
    Builder(std::string_view text, const std::string& file) : text_(text), file_(file), latest_(text.data()) {}

    Json build() && {
        Json::sax_parse(WatchedText{std::to_address(text_.begin()), &latest_},
                        WatchedText{std::to_address(text_.end()), &latest_}, this, Json::input_format_t::json, true,
                        true);
        return std::move(values_.front());
    }

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(); }
    bool start_array(std::size_t /*size*/) override { return open(); }

    bool key(string_t& name) override {
        if (has_key(open_.back(), name)) {
            fail(fmt::format("the key {} is given twice; remove one", quote(name)));
        }
        keys_.push_back(std::move(name));
        return true;
    }

    /// Members are added all at once: one by one, each would search the others, and growing would copy them.
    bool end_object() override {
        const std::span<Json> values = open_values();
        Json::object_t object;
        object.reserve(values.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            object.emplace_back(std::move(keys_[open_.back().first_key + i]), std::move(values[i]));
        }
        return close(std::move(object));
    }

    bool end_array() override {
        const std::span<Json> values = open_values();
        return close(Json::array_t(std::make_move_iterator(values.begin()), std::make_move_iterator(values.end())));
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
        fail(fmt::format("this is not valid JSON ({}); look for a missing or extra comma, quote or bracket",
                         plain_reason(error.what())));
    }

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
        throw Error({file_, line_at(text_, static_cast<std::size_t>(latest_ - text_.data()))}, problem);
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
    const char* latest_;
    std::vector<Container> open_;
    std::vector<std::string> keys_;
    Json::array_t values_;
};

}  // namespace

Json parse_json(std::string_view text, const std::string& file) {
    return Builder(text, file).build();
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
