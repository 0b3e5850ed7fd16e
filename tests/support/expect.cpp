#include "support/expect.hpp"

#include <fmt/core.h>

#include "splinecast/diagnostics.hpp"

namespace splinecast {

testing::AssertionResult is_near(const Vec3& got, const Vec3& wanted, double within) {
    return testing::AssertionResult(glm::distance(got, wanted) <= within)
           << fmt::format("got ({}, {}, {}), wanted ({}, {}, {})", got.x, got.y, got.z, wanted.x, wanted.y, wanted.z);
}

testing::AssertionResult is_near(const Box& got, const Box& wanted, double within) {
    return are_near(std::vector{got.min, got.max}, std::vector{wanted.min, wanted.max}, within);
}

testing::AssertionResult are_near(const std::vector<double>& got, const std::vector<double>& wanted, double within) {
    const bool near = std::ranges::equal(got, wanted, [&](double a, double b) { return std::abs(a - b) <= within; });
    return testing::AssertionResult(near)
           << "got " << testing::PrintToString(got) << ", wanted " << testing::PrintToString(wanted);
}

testing::AssertionResult are_near(const std::vector<Vec3>& got, const std::vector<Vec3>& wanted, double within) {
    if (got.size() != wanted.size()) {
        return testing::AssertionFailure() << "got " << got.size() << " vectors, wanted " << wanted.size();
    }
    for (std::size_t i = 0; i < got.size(); ++i) {
        if (testing::AssertionResult result = is_near(got[i], wanted[i], within); !result) {
            return result << ", at " << i;
        }
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult mentions(const std::string& text, const std::vector<std::string>& parts) {
    for (const std::string& part : parts) {
        if (text.find(part) == std::string::npos) {
            return testing::AssertionFailure() << "no '" << part << "' in: " << text;
        }
    }
    return testing::AssertionSuccess();
}

std::string error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

}  // namespace splinecast
