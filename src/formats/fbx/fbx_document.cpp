#include "formats/fbx/fbx_document.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/format.h>
#include <stb_image.h>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "core/words.hpp"
#include "platform/output/sink.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

constexpr std::string_view fbx_signature = "Kaydara FBX Binary";
constexpr std::size_t fbx_version_offset = 23;
constexpr std::size_t fbx_header_bytes = fbx_version_offset + 4;
constexpr std::size_t array_header_bytes = 12;  // A count, an encoding and a size in bytes.

/// A little-endian whole number. Bytes past the end count as zero.
std::uint64_t whole_at(std::string_view bytes, std::size_t offset, std::size_t size) {
    std::uint64_t value = 0;
    bytes.substr(std::min(offset, bytes.size())).copy(reinterpret_cast<char*>(&value), size);
    return value;
}

std::string whole_as_bytes(std::uint64_t value, std::size_t size) {
    return {reinterpret_cast<const char*>(&value), size};
}

/// Takes one binary value from the front. Nothing at an array, or at the end.
std::optional<std::string> take_binary_word(std::string_view& rest) {
    constexpr std::string_view fixed_types = "CYIFDL";
    constexpr std::array<std::size_t, fixed_types.size()> fixed_sizes{1, 2, 4, 4, sizeof(double), sizeof(double)};
    const char type = rest.empty() ? '\0' : rest.front();
    const std::size_t fixed = fixed_types.find(type);
    if (fixed == std::string_view::npos && type != 'S' && type != 'R') {
        return std::nullopt;
    }
    const std::size_t size = fixed == std::string_view::npos ? 4 : fixed_sizes.at(fixed);
    const std::uint64_t bits = whole_at(rest, 1, size);
    rest.remove_prefix(std::min(rest.size(), 1 + size));
    if (type == 'S' || type == 'R') {
        const std::string_view text = rest.substr(0, bits);
        rest.remove_prefix(text.size());
        return std::string(text.substr(0, text.find('\0')));
    }
    if (type == 'D' || type == 'F') {
        return fmt::to_string(type == 'D' ? std::bit_cast<double>(bits)
                                          : std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    }
    return fmt::to_string(static_cast<std::int64_t>(bits));
}

/// Where the quoted text or the comment at `at` ends, or else `at`.
std::size_t end_of_aside(std::string_view text, std::size_t at) {
    const bool is_aside = text[at] == '"' || text[at] == ';';
    return is_aside ? std::min(text.size() - 1, text.find(text[at] == '"' ? '"' : '\n', at + 1)) : at;
}

/// Takes one text value from the front, with the comma after it.
std::optional<std::string> take_text_word(std::string_view& rest) {
    rest = trim(rest);
    if (rest.empty() || rest.front() == ';') {
        return std::nullopt;
    }
    const std::size_t end = std::min(rest.size(), rest.find_first_of(",;", end_of_aside(rest, 0)));
    std::string_view word = trim(rest.substr(0, end));
    rest.remove_prefix(end + (rest.substr(end).starts_with(',') ? 1 : 0));
    if (word.starts_with('"')) {
        word = word.substr(1, word.size() - 2);
        word.remove_prefix(word.starts_with("Model::") ? word.find("::") + 2 : 0);
    }
    return std::string(word);
}

void write_fbx_text(const FbxRecord& parent, std::string& text) {
    for (const FbxRecord& record : parent.children) {
        text += fmt::format("{}:{}{}", record.name, record.values, record.has_children ? "{\n" : "\n");
        if (record.new_array) {
            text += fmt::format("a: {}\n", fmt::join(*record.new_array, ","));
        } else {
            write_fbx_text(record, text);
        }
        text += record.has_children ? "}\n" : "";
    }
}

}  // namespace

const FbxRecord& FbxRecord::child(std::string_view wanted) const {
    static const FbxRecord none;
    const auto found = std::ranges::find(children, wanted, &FbxRecord::name);
    return found == children.end() ? none : *found;
}

FbxDocument::FbxDocument(std::string_view bytes, std::string file) : bytes_(bytes), file_(std::move(file)) {
    if (bytes.starts_with(fbx_signature)) {
        if (bytes.size() < fbx_header_bytes) {
            fail_as_damaged();
        }
        binary_version_ = whole_at(bytes, fbx_version_offset, 4);
        check_version(static_cast<double>(*binary_version_));
        std::size_t offset = fbx_header_bytes;
        read_binary(offset, bytes.size(), 0, root);
        return;
    }
    read_text(bytes, 0, root);
    const std::vector<std::string> version = words(root.child("FBXHeaderExtension").child("FBXVersion"));
    if (version.empty()) {
        throw Error({file_}, "the file has no FBX header; check its format and its extension");
    }
    check_version(parse_number(version.front()).value_or(0));
}

void FbxDocument::fail_as_damaged() const {
    throw Error({file_}, "the file is cut short or damaged; export it again");
}

void FbxDocument::check_depth(std::size_t depth) const {
    if (depth > limits::nesting) {
        throw Error({file_},
                    fmt::format("its records nest past the limit of {} deep; export it again", limits::nesting));
    }
}

void FbxDocument::check_version(double version) const {
    constexpr double oldest = 7100;
    constexpr double per_major = 1000;
    if (!(version >= oldest)) {
        throw Error({file_}, fmt::format("this is FBX {:.1f}, and FBX before 7.1 is not read; export it as FBX 2011 or "
                                         "later, or as glTF",
                                         version / per_major));
    }
}

/// The size of each of the three numbers that start a binary record: its end, and its values' count and size.
std::size_t FbxDocument::field_bytes() const {
    constexpr std::uint64_t first_wide_version = 7500;
    return binary_version_ >= first_wide_version ? sizeof(std::uint64_t) : sizeof(std::uint32_t);
}

void FbxDocument::read_binary(std::size_t& offset, std::size_t end, std::size_t depth, FbxRecord& parent) const {
    const std::size_t field = field_bytes();
    while (offset < end && whole_at(bytes_, offset, field) != 0) {
        stop_if_cancelled();
        const std::uint64_t record_end = whole_at(bytes_, offset, field);
        const std::uint64_t value_bytes = whole_at(bytes_, offset + 2 * field, field);
        const std::size_t name_start = offset + 3 * field + 1;
        const std::size_t values_start = name_start + whole_at(bytes_, name_start - 1, 1);
        if (record_end > end || values_start > record_end || value_bytes > record_end - values_start) {
            fail_as_damaged();
        }
        check_depth(depth);
        FbxRecord& record = parent.children.emplace_back(FbxRecord{bytes_.substr(name_start, values_start - name_start),
                                                                   bytes_.substr(values_start, value_bytes),
                                                                   whole_at(bytes_, offset + field, field)});
        offset = values_start + value_bytes;
        record.has_children = offset < record_end;
        read_binary(offset, record_end, depth + 1, record);
        offset = record_end;
    }
}

/// A record is a name and a colon, then values up to the next name or brace, and then any children in braces.
void FbxDocument::read_text(std::string_view& rest, std::size_t depth, FbxRecord& parent) const {
    for (std::size_t at = 0; (at = rest.find_first_of("\";:{}", at)) != std::string_view::npos;) {
        stop_if_cancelled();
        const char mark = rest[at];
        if (mark == '"' || mark == ';') {
            at = end_of_aside(rest, at) + 1;
            continue;
        }
        const std::size_t name_start = mark == ':' ? rest.find_last_of(" \t\r\n", at) + 1 : at;
        if (!parent.children.empty() && !parent.children.back().has_children) {
            parent.children.back().values = rest.substr(0, name_start);
        }
        const std::string_view name = rest.substr(name_start, at - name_start);
        rest.remove_prefix(std::exchange(at, 0) + 1);
        if (mark == ':') {
            parent.children.push_back({name});
        } else if (mark == '}' && depth > 0) {
            return;
        } else if (mark == '{' && !parent.children.empty()) {
            check_depth(depth);
            parent.children.back().has_children = true;
            read_text(rest, depth + 1, parent.children.back());
        } else {
            fail_as_damaged();
        }
    }
    if (depth > 0) {
        fail_as_damaged();
    }
}

std::vector<std::string> FbxDocument::words(const FbxRecord& record) const {
    std::vector<std::string> words;
    std::string_view rest = record.values;
    while (std::optional<std::string> word = binary_version_ ? take_binary_word(rest) : take_text_word(rest)) {
        words.push_back(std::move(*word));
    }
    return words;
}

std::vector<double> FbxDocument::array(const FbxRecord& record) const {
    std::vector<double> numbers;
    if (!binary_version_) {
        for (const std::string_view word : split(record.child("a").values, ',')) {
            numbers.push_back(parse_number(trim(word)).value_or(0));
        }
        return numbers;
    }
    constexpr std::size_t best_deflate_ratio = 1032;
    const std::string_view data = record.values.substr(std::min(record.values.size(), 1 + array_header_bytes));
    const std::size_t size = whole_at(record.values, 1, 4) * sizeof(double);
    const bool is_deflated = whole_at(record.values, 1 + 4, 4) != 0;
    if (!record.values.starts_with('d') ||
        size > std::min(limits::file_bytes, data.size() * (is_deflated ? best_deflate_ratio : 1))) {
        return {};
    }
    numbers.resize(size / sizeof(double));
    char* const target = reinterpret_cast<char*>(numbers.data());
    const bool is_whole = is_deflated
                              ? std::cmp_equal(stbi_zlib_decode_buffer(target, static_cast<int>(size), data.data(),
                                                                       static_cast<int>(data.size())),
                                               size)
                              : data.copy(target, size) == size;
    return is_whole ? numbers : std::vector<double>();
}

double FbxDocument::array_length(const FbxRecord& record) const {
    if (binary_version_) {
        return static_cast<double>(whole_at(record.values, 1, 4));
    }
    const std::string_view text = trim(record.values);
    return text.starts_with('*') ? parse_number(text.substr(1)).value_or(0) : 0;
}

void FbxDocument::write_binary(const FbxRecord& parent, std::string& bytes) const {
    const std::size_t field = field_bytes();
    for (const FbxRecord& record : parent.children) {
        std::string array;
        if (record.new_array) {
            const std::string_view data = bytes_of(*record.new_array);
            array = 'd' + whole_as_bytes(record.new_array->size(), 4) + whole_as_bytes(0, 4) +
                    whole_as_bytes(data.size(), 4) + std::string(data);
        }
        const std::string_view values = record.new_array ? array : record.values;
        const std::size_t start = bytes.size();
        bytes += whole_as_bytes(0, field) + whole_as_bytes(record.new_array ? 1 : record.value_count, field) +
                 whole_as_bytes(values.size(), field) + whole_as_bytes(record.name.size(), 1);
        bytes.append(record.name).append(values);
        if (record.has_children) {
            write_binary(record, bytes);
        }
        bytes.replace(start, field, whole_as_bytes(bytes.size(), field));
    }
    bytes.append(3 * field + 1, '\0');  // An empty record ends each list.
}

std::string FbxDocument::rewritten() const {
    std::string bytes(bytes_.substr(0, binary_version_ ? fbx_header_bytes : 0));
    binary_version_ ? write_binary(root, bytes) : write_fbx_text(root, bytes);
    return bytes;
}

}  // namespace splinecast
