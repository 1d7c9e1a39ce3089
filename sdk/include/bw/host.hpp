// The host's services, for a module written in C++. See host.h for threads and lifetimes.
#pragma once
#include <bw/abi.hpp>
#include <bw/host.h>

#include <atomic>

namespace bw {

class Host {
public:
    explicit Host(const bw_host* host) : host_(host) {}

    void note(const Error& what) const { report(BW_NOTE, what); }
    void warn(const Error& what) const { report(BW_WARNING, what); }
    void error(const Error& what) const { report(BW_ERROR, what); }

    std::string_view setting(std::string_view name, std::string_view fallback = {}) const {
        bw_str value{};
        return host_->setting(host_->context, to_c(name), &value) ? view(value) : fallback;
    }

    Result<std::string> read_file(std::string_view path) const {
        std::string bytes;
        const bw_byte_sink sink = append_to(bytes);
        BW_CHECK(checked(
            [&](bw_error* error) { return host_->read_file(host_->context, to_c(path), &sink, error); }));
        return bytes;
    }

    bool has_file(std::string_view path) const { return host_->has_file(host_->context, to_c(path)); }

    std::vector<std::string> list_files(std::string_view prefix) const {
        std::vector<std::string> paths;
        const bw_string_sink sink = append_to(paths);
        host_->list_files(host_->context, to_c(prefix), &sink);
        return paths;
    }

    /// Runs job(0) to job(count - 1) on the host's workers, and rethrows here what one of them threw.
    template <class Job>
    void parallel_for(std::size_t count, const Job& job) const {
        struct Shared {
            const Job& job;
            std::atomic_flag failed;
            std::exception_ptr exception;
        } shared{job};
        const auto run = [](void* data, std::size_t index) {
            auto& state = *static_cast<Shared*>(data);
            try {
                state.job(index);
            } catch (...) {
                if (!state.failed.test_and_set())
                    state.exception = std::current_exception();
            }
        };
        host_->parallel_for(host_->context, count, run, &shared);
        if (shared.exception)
            std::rethrow_exception(shared.exception);
    }

private:
    void report(std::uint32_t severity, const Error& what) const {
        const bw_error record = to_c(what);
        host_->report(host_->context, severity, &record);
    }

    const bw_host* host_;
};

} // namespace bw
