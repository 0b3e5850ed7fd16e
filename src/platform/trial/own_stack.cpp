#include "platform/trial/own_stack.hpp"

#include <exception>
#include <new>

#include <pthread.h>

#include "core/job.hpp"

namespace splinecast {
namespace {

struct Errand {
    const std::function<void()>* work;
    Job* job;
    std::exception_ptr failure;
};

void* run_errand(void* address) {
    Errand& errand = *static_cast<Errand*>(address);
    const JobBinding binding(errand.job);
    try {
        (*errand.work)();
    } catch (...) {
        errand.failure = std::current_exception();
    }
    return nullptr;
}

}  // namespace

void run_on_own_stack(std::size_t stack_bytes, const std::function<void()>& work) {
    Errand errand{&work, current_job()};
    pthread_attr_t attributes{};
    ::pthread_attr_init(&attributes);
    ::pthread_attr_setstacksize(&attributes, stack_bytes);
    pthread_t thread{};
    const bool has_started = ::pthread_create(&thread, &attributes, run_errand, &errand) == 0;
    ::pthread_attr_destroy(&attributes);
    if (!has_started) {
        throw std::bad_alloc();
    }
    ::pthread_join(thread, nullptr);
    if (errand.failure) {
        std::rethrow_exception(errand.failure);
    }
}

}  // namespace splinecast
