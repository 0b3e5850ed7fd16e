// Splitting OBJ and MTL text into statements.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace splinecast {

/// Comments and empty lines are passed over, and a line that ends in a backslash goes on in the next.
class ObjStatements {
public:
    /// `text` is decoded. `file` is named in errors.
    ObjStatements(std::string text, std::string file);
    ObjStatements(const ObjStatements&) = delete;
    ObjStatements& operator=(const ObjStatements&) = delete;

    /// False at the end.
    bool next();

    [[nodiscard]] std::string_view keyword() const { return keyword_; }

    /// The words after the keyword, up to any comment.
    [[nodiscard]] const std::vector<std::string_view>& words() const { return words_; }

    /// All that follows the keyword, for a name that may hold spaces or a #.
    [[nodiscard]] std::string_view rest() const { return rest_; }

    /// The finite number in one of the words.
    [[nodiscard]] double number(std::size_t word) const;

    /// The same as a float, which may be one step from the nearest.
    [[nodiscard]] float float_number(std::size_t word) const;
    /// An index from 1, or back from the latest of `count`, as an index from 0. It may be past the latest.
    [[nodiscard]] std::size_t index(std::string_view text, std::size_t count) const;

    [[nodiscard]] std::size_t line() const { return line_; }
    [[noreturn]] void fail(const std::string& problem) const;

private:
    std::string_view take_line();

    std::string text_;
    std::string file_;
    std::size_t offset_ = 0;
    std::size_t line_ = 0;
    std::string_view keyword_;
    std::string_view rest_;
    std::vector<std::string_view> words_;
};

}  // namespace splinecast
