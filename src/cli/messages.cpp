#include "cli/messages.hpp"

#include <map>

#include <spdlog/logger.h>
#include <spdlog/sinks/ansicolor_sink.h>

#include "core/names.hpp"

namespace splinecast {
namespace {

constexpr std::size_t most_of_one_kind = 10;

void print(spdlog::level::level_enum level, std::string_view text) {
    static spdlog::logger logger("splinecast", std::make_shared<spdlog::sinks::ansicolor_stderr_sink_st>());
    logger.set_pattern(level == spdlog::level::info ? "%n: %v" : "%n: %^%l%$: %v");
    logger.log(level, spdlog::string_view_t(text.data(), text.size()));
}

}  // namespace

void print_note(std::string_view text) {
    print(spdlog::level::info, text);
}

void print_error(std::string_view text) {
    print(spdlog::level::err, text);
}

void print_stage(std::string_view stage, double seconds) {
    constexpr double milliseconds_per_second = 1000;
    print_note(fmt::format("{:9.1f} ms  {}", seconds * milliseconds_per_second, stage));
}

void print_diagnostics(const Diagnostics& diagnostics, bool quiet) {
    if (!quiet) {
        for (const std::string& guess : diagnostics.guesses) {
            print_note(guess);
        }
    }
    std::map<std::string_view, std::size_t> counts;
    for (const Warning& warning : diagnostics.warnings) {
        const std::string_view kind = names::of(names::warning_kinds, warning.kind);
        if (++counts[kind] <= most_of_one_kind) {
            print(spdlog::level::warn, fmt::format("[{}] {}", kind, warning.message));
        }
    }
    for (const auto& [kind, count] : counts) {
        if (count > most_of_one_kind) {
            print(spdlog::level::warn,
                  fmt::format("[{}] and {} more; --report lists them all", kind, count - most_of_one_kind));
        }
    }
}

}  // namespace splinecast
