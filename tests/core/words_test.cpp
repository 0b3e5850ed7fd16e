// Shortening text for messages.
#include "core/words.hpp"

#include "formats/common/json_document.hpp"
#include "platform/encoding.hpp"
#include "support/expect.hpp"

namespace splinecast {
namespace {

TEST(Words, AreNeverCutInsideACharacter) {
    for (const std::string letter : {"é", "道", "🏁"}) {
        for (std::size_t lead = 0; lead < 4; ++lead) {
            std::string text(lead, 'a');
            while (text.size() < 200) {
                text += letter;
            }
            const std::size_t whole = lead + (60 - lead) / letter.size() * letter.size();
            EXPECT_EQ(quote(text), "'" + text.substr(0, whole) + "...'");
            const std::string message = error_of([&] { static_cast<void>(parse_json("\"" + text, "a.json")); });
            EXPECT_THAT(message, HasSubstr("not valid JSON"));
            EXPECT_EQ(as_utf8(message), message);
        }
    }
    EXPECT_EQ(quote("道"), "'道'");
}

TEST(JsonText, KeepsEveryDigitAndTheKindOfEachNumber) {
    const Json read = parse_json(
        "\xEF\xBB\xBF/* a **/ [0.1, 2.2250738585072011e-308, 1e-999, 18446744073709551615, -3, 1e2] // b", "a.json");
    EXPECT_EQ(read.dump(), "[0.1,2.225073858507201e-308,0.0,18446744073709551615,-3,100.0]");
    for (const char* text : {"[\n9e308]", "[\n1,]", "[1]\n2", "\n[\n\n"}) {
        EXPECT_THAT(error_of([&] { static_cast<void>(parse_json(text, "a.json")); }), HasSubstr("a.json, line 2"))
            << text;
    }
}

}  // namespace
}  // namespace splinecast
