// Comparing vectors, lists and errors.
#pragma once

#include <functional>

#include <gmock/gmock.h>

#include "core/geometry.hpp"

namespace splinecast {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

testing::AssertionResult is_near(const Vec3& got, const Vec3& wanted, double within = 1e-6);
testing::AssertionResult is_near(const Box& got, const Box& wanted, double within = 1e-5);
testing::AssertionResult are_near(const std::vector<double>& got, const std::vector<double>& wanted,
                                  double within = 1e-6);
testing::AssertionResult are_near(const std::vector<Vec3>& got, const std::vector<Vec3>& wanted, double within = 1e-6);

/// Whether the text holds every one of the parts.
testing::AssertionResult mentions(const std::string& text, const std::vector<std::string>& parts);

/// The message of the Error that the action throws, or nothing.
std::string error_of(const std::function<void()>& action);

}  // namespace splinecast
