// A shared library that is loaded when it is first needed, so that a job that has no use for it starts no slower.
#pragma once

namespace splinecast {

/// The library stays loaded until the process ends.
class SharedLibrary {
public:
    /// `name` is its soname. Throws an Error that gives the reason if it cannot be loaded.
    explicit SharedLibrary(const char* name);

    /// Throws if the library has no function of that name.
    template <typename Function>
    [[nodiscard]] Function* function(const char* name) const {
        return reinterpret_cast<Function*>(symbol(name));
    }

private:
    [[nodiscard]] void* symbol(const char* name) const;

    void* handle_;
};

/// Declares a member that points to the function `name`, in a struct whose first member is the SharedLibrary `library`.
// NOLINTNEXTLINE(bugprone-macro-parentheses): the first argument is a name that is being declared.
#define SPLINECAST_LOADED_FUNCTION(member, name) decltype(&(name)) member = library.function<decltype(name)>(#name)

}  // namespace splinecast
