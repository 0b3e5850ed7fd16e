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

}  // namespace
}  // namespace splinecast
