#include "platform/shared_library.hpp"

#include <dlfcn.h>

#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

void* loaded_or_refused(void* found) {
    if (found == nullptr) {
        const char* reason = dlerror();
        throw Error(reason != nullptr ? reason : "a shared library cannot be loaded");
    }
    return found;
}

}  // namespace

SharedLibrary::SharedLibrary(const char* name) : handle_(loaded_or_refused(dlopen(name, RTLD_LAZY | RTLD_LOCAL))) {}

void* SharedLibrary::symbol(const char* name) const {
    return loaded_or_refused(dlsym(handle_, name));
}

}  // namespace splinecast
