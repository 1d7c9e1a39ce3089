// Messages for the mapper that do not stop the job.
#pragma once
#include <bw/result.hpp>

#include <functional>
#include <mutex>

namespace bw {

enum class Severity { note, warning, error };

struct Diagnostic {
    Severity severity;
    Error what;
};

const char* severity_name(Severity severity);

/// "file:line:column: text", without the parts that are unknown.
std::string describe(const Error& error);
/// "file:line:column: severity: text", without the parts that are unknown.
std::string describe(const Diagnostic& diagnostic);

/// [any thread] Passes messages to its listener, one at a time, on the reporting thread.
class Log {
public:
    using Listener = std::function<void(const Diagnostic&)>;

    explicit Log(Listener listener) : listener_(std::move(listener)) {}

    void report(const Diagnostic& diagnostic);
    void note(Error what) { report({Severity::note, std::move(what)}); }
    void warn(Error what) { report({Severity::warning, std::move(what)}); }
    void error(Error what) { report({Severity::error, std::move(what)}); }

    /// How many errors have been reported so far.
    std::size_t error_count() const;

private:
    mutable std::mutex mutex_;
    Listener listener_;
    std::size_t errors_ = 0;
};

} // namespace bw
