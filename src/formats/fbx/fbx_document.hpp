// The tree of records in a binary or text FBX file, for the few facts that Assimp does not pass on.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace splinecast {

struct FbxRecord {
    std::string_view name;
    std::string_view values;      // As the file has them.
    std::size_t value_count = 0;  // In a binary file.
    std::vector<FbxRecord> children;
    bool has_children = false;                     // True also for a list of none.
    std::optional<std::vector<double>> new_array;  // To be written in place of its array.

    /// The first child of this name, or a record with nothing in it.
    [[nodiscard]] const FbxRecord& child(std::string_view wanted) const;
};

/// The bytes must outlive the document.
class FbxDocument {
public:
    /// Throws if the file is older than FBX 7.1, is cut short, or nests past the limit.
    FbxDocument(std::string_view bytes, std::string file);

    FbxRecord root;

    /// A record's values as text, arrays aside. An object's name comes without its class.
    [[nodiscard]] std::vector<std::string> words(const FbxRecord& record) const;

    /// A record's array of doubles. Empty if it has none that can be read.
    [[nodiscard]] std::vector<double> array(const FbxRecord& record) const;

    /// How many values a record's array says that it has, of any type.
    [[nodiscard]] double array_length(const FbxRecord& record) const;

    /// The file's bytes, with any new arrays.
    [[nodiscard]] std::string rewritten() const;

private:
    [[noreturn]] void fail_as_damaged() const;
    void check_depth(std::size_t depth) const;
    void check_version(double version) const;
    [[nodiscard]] std::size_t field_bytes() const;
    void read_binary(std::size_t& offset, std::size_t end, std::size_t depth, FbxRecord& parent) const;
    void read_text(std::string_view& rest, std::size_t depth, FbxRecord& parent) const;
    void write_binary(const FbxRecord& parent, std::string& bytes) const;

    std::string_view bytes_;
    std::string file_;
    std::optional<std::uint64_t> binary_version_;
};

}  // namespace splinecast
