// The release that these headers belong to. Every other header includes this one, and CMake reads it.
#pragma once

// NOLINTBEGIN(modernize-macro-to-enum): they are for `#if`.
#define SPLINECAST_VERSION_MAJOR 0
#define SPLINECAST_VERSION_MINOR 1
#define SPLINECAST_VERSION_PATCH 0

/// One number that grows with each release: 1.2.3 is 10203.
#define SPLINECAST_VERSION \
    (SPLINECAST_VERSION_MAJOR * 10000 + SPLINECAST_VERSION_MINOR * 100 + SPLINECAST_VERSION_PATCH)
// NOLINTEND(modernize-macro-to-enum)
