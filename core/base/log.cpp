#include "base/log.hpp"

#include <fmt/core.h>

namespace bw {
namespace {

std::string position_prefix(const Error& error) {
    std::string position = error.file;
    if (error.line != 0)
        position += fmt::format("{}{}", position.empty() ? "line " : ":", error.line);
    if (error.line != 0 && error.column != 0)
        position += fmt::format(":{}", error.column);
    if (error.offset)
        position += fmt::format("{}offset {}", position.empty() ? "" : ": ", *error.offset);
    return position.empty() ? position : position + ": ";
}

} // namespace

const char* severity_name(Severity severity) {
    return severity == Severity::error ? "error" : severity == Severity::warning ? "warning" : "note";
}

std::string describe(const Error& error) {
    return position_prefix(error) + error.message;
}

std::string describe(const Diagnostic& diagnostic) {
    return fmt::format("{}{}: {}", position_prefix(diagnostic.what), severity_name(diagnostic.severity),
                       diagnostic.what.message);
}

void Log::report(const Diagnostic& diagnostic) {
    const std::scoped_lock lock(mutex_);
    errors_ += diagnostic.severity == Severity::error;
    listener_(diagnostic);
}

std::size_t Log::error_count() const {
    const std::scoped_lock lock(mutex_);
    return errors_;
}

} // namespace bw
