// Splitting OBJ and MTL text into statements.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>

namespace splinecast {

/// Comments and empty lines are passed over, and a line that ends in a backslash goes on in the next.
class ObjStatements {
public:
    /// `text` must already be decoded. `file` is named in errors.
    ObjStatements(std::string text, std::string file);
    ObjStatements(const ObjStatements&) = delete;
    ObjStatements& operator=(const ObjStatements&) = delete;

    /// Decodes a file's bytes. ZBrush ends its files with a zero byte, which is left off.
    [[nodiscard]] static ObjStatements from_bytes(std::string bytes, const std::string& file);

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] const std::string& file() const { return file_; }

    /// Moves to the next statement. False at the end of the text.
    bool next();

    [[nodiscard]] std::string_view keyword() const { return keyword_; }

    /// The words after the keyword, up to any comment.
    [[nodiscard]] const std::vector<std::string_view>& words() const { return words_; }

    /// All that follows the keyword, for a name that may hold spaces or a #.
    [[nodiscard]] std::string_view rest() const { return rest_; }

    /// The number in the word at this index. Throws if it is missing, or is not within the limit on coordinates.
    [[nodiscard]] double number(std::size_t word) const;

    /// Like `number`, but as a float, which may be one unit in the last place from the nearest.
    [[nodiscard]] float float_number(std::size_t word) const;
    [[nodiscard]] glm::vec3 float_vector(std::size_t first_word) const {
        return {float_number(first_word), float_number(first_word + 1), float_number(first_word + 2)};
    }

    /// Converts an OBJ index, which counts from 1 or back from the last of `count` entries, to an index from 0. The
    /// result may be `count` or more.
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
