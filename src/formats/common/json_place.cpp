#include "formats/common/json_place.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "formats/common/json_document.hpp"

namespace splinecast {

bool JsonPlace::is_array() const {
    return value_->is_array();
}

bool JsonPlace::is_object() const {
    return value_->is_object();
}

bool JsonPlace::is_number() const {
    return value_->is_number();
}

bool JsonPlace::is_text() const {
    return value_->is_string();
}

std::optional<JsonPlace> JsonPlace::find(const std::string& key) const {
    const Json& found = member_or_null(*value_, key);
    if (found.is_null()) {
        return std::nullopt;
    }
    return JsonPlace(found, *file_, key_.empty() ? key : key_ + "." + key);
}

JsonPlace JsonPlace::member(const std::string& key) const {
    if (!is_object()) {
        fail_expecting(fmt::format("an object with the key '{}'", key));
    }
    std::optional<JsonPlace> found = find(key);
    if (!found) {
        fail(fmt::format("the key '{}' is missing; add it", key));
    }
    return std::move(*found);
}

std::size_t JsonPlace::size() const {
    if (!is_array()) {
        fail_expecting("a list in [ ]");
    }
    return value_->size();
}

JsonPlace JsonPlace::item(std::size_t index) const {
    return {value_->at(index), *file_, fmt::format("{}[{}]", key_, index)};
}

double JsonPlace::number() const {
    if (!is_number()) {
        fail_expecting("a number");
    }
    return value_->get<double>();
}

bool JsonPlace::boolean() const {
    if (!value_->is_boolean()) {
        fail_expecting("true or false");
    }
    return value_->get<bool>();
}

std::string JsonPlace::text() const {
    if (!is_text()) {
        fail_expecting("text in quotes");
    }
    return value_->get<std::string>();
}

std::vector<double> JsonPlace::numbers(std::size_t least, std::size_t most, std::string_view form) const {
    if (!is_array() || value_->size() < least || value_->size() > most ||
        !std::ranges::all_of(*value_, [](const Json& entry) { return entry.is_number(); })) {
        fail_expecting(form);
    }
    return value_->get<std::vector<double>>();
}

std::size_t JsonPlace::choice(Words words) const {
    const std::string word = text();
    const auto found = std::ranges::find(words, word);
    if (found == words.end()) {
        fail(fmt::format("{} is not known; {}", quote(word), suggest(word, words)));
    }
    return static_cast<std::size_t>(found - words.begin());
}

void JsonPlace::check_keys(Words known) const {
    if (!is_object()) {
        fail_expecting("an object in { }");
    }
    for (const auto& entry : value_->get_ref<const Json::object_t&>()) {
        const std::string& key = entry.first;
        if (std::ranges::find(known, key) == known.end() && key != "name" && key != "extras" && key != "$schema") {
            fail(fmt::format("the key {} is not known; {}", quote(key), suggest(key, known)));
        }
    }
}

void JsonPlace::check_version(int newest) const {
    const std::optional<JsonPlace> version = find("version");
    if (!version) {
        return;
    }
    const double number = version->number();
    if (number < 1 || number != std::floor(number)) {
        version->fail_expecting("a whole number from 1");
    }
    if (number > newest) {
        version->fail(
            fmt::format("{} is newer than this program, which reads up to {}; update splinecast", number, newest));
    }
}

void JsonPlace::fail(const std::string& problem) const {
    throw Error(location(), problem);
}

void JsonPlace::fail_expecting(std::string_view wanted) const {
    fail(fmt::format("expected {}, but found {}", wanted, quote(value_->dump())));
}

}  // namespace splinecast
