#include "platform/output/aligned_writer.hpp"

#include <random>

#include <gtest/gtest.h>

#include "platform/output/memory_sink.hpp"
#include "support/property.hpp"

namespace splinecast {
namespace {

TEST(AlignedWriter, GivesEveryByteItsPlaceHoweverSequencesInterleave) {
    check_property(30, [] {
        // Sizes are often whole quarters of the alignment, so that writes start and end right on it.
        const auto any_size = [](int quarters) {
            return static_cast<std::size_t>(any_whole(0, quarters)) * AlignedWriter::alignment / 4 +
                   static_cast<std::size_t>(any_flag() ? 0 : any_whole(1, 999));
        };
        std::vector<std::size_t> next{0};
        for (int i = 0; i < 3; ++i) {
            next.push_back(next.back() + any_size(12));
        }
        const std::vector<std::size_t> ends(next.begin() + 1, next.end());
        std::string wanted(ends.back(), '\0');
        std::ranges::generate(wanted, [random = std::minstd_rand(1)]() mutable { return static_cast<char>(random()); });

        MemorySink sink;
        OutputStream& file = sink.open("a.bin");
        file.reserve(wanted.size());
        AlignedWriter writer(file);
        for (int round = 5; round >= 0; --round) {
            for (std::size_t i = 0; i < ends.size(); ++i) {
                const std::size_t size = std::min(ends[i] - next[i], round == 0 ? SIZE_MAX : any_size(9 - round));
                writer.write_at(next[i], std::string_view(wanted).substr(next[i], size));
                next[i] += size;
            }
        }
        writer.flush();
        sink.commit();
        EXPECT_TRUE(sink.files().at("a.bin") == wanted);
    });
}

}  // namespace
}  // namespace splinecast
