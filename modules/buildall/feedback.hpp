// What q3map2 sends with -connect: XML whose root never closes, in frames that each start with their length.
#pragma once
#include "reporter.hpp"

#include <memory>

struct XML_ParserStruct;

namespace bw {

/// Of one connection. Ordinary output is not passed on, as the tool prints it too.
class FeedbackReader {
public:
    explicit FeedbackReader(Reporter& reporter);
    FeedbackReader(const FeedbackReader&) = delete;

    /// Pieces may end anywhere. After a failure, the rest cannot be read.
    Status feed(std::string_view piece);
    /// The parser may hold back the last messages until it hears of the end.
    void finish();

private:
    void open(std::string_view name, const char** attributes);
    void close(std::string_view name);
    void report();

    Reporter& reporter_;
    std::shared_ptr<XML_ParserStruct> parser_;
    std::string length_;          // The bytes of the next frame's length that have come.
    std::uint32_t remaining_ = 0; // Of the frame.
    std::size_t unreported_ = 0;  // Bytes since the last whole message.
    int depth_ = 0;

    BuildEntry entry_;
    int level_ = 0;
    bool has_trail_ = false;
    std::string numbers_; // The text of an element inside the message.
};

} // namespace bw
