// Reading what a tool prints, by the preset's patterns.
#pragma once
#include "reporter.hpp"

#include <bw/kit/lines.hpp>

#include <memory>

namespace bw {

struct Patterns;
Result<std::shared_ptr<const Patterns>> compile_patterns(const bw_build_preset& preset);

/// Of one run of one tool.
class ToolOutput {
public:
    ToolOutput(const Patterns& patterns, Reporter& reporter) : patterns_(patterns), reporter_(reporter) {}

    void feed(std::string_view piece);
    void finish();

private:
    void take_line(std::string_view raw);
    void read_progress(const std::string& line) const;
    void report(std::uint32_t meaning, const std::string& line);

    const Patterns& patterns_;
    Reporter& reporter_;
    LineSplitter lines_{4000};
    std::optional<std::uint32_t> announced_; // What the next line means, after a banner.
};

/// The numbers in `text`, whatever lies between them, in whole points of three.
std::vector<double> read_points(std::string_view text);

} // namespace bw
