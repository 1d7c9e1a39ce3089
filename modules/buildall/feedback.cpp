#include "feedback.hpp"

#include "tool_output.hpp"

#include <bw/kit/text.hpp>

#include <boost/nowide/utf/convert.hpp>
#include <expat.h>

namespace bw {
namespace {

constexpr std::size_t max_message_size = 8 << 20;
constexpr int message_depth = 2;
constexpr int warning_level = 2, error_level = 3;

/// The parser has made a character of each byte.
std::string as_sent(std::string_view parsed) {
    const std::u32string characters =
        boost::nowide::utf::convert_string<char32_t>(parsed.data(), parsed.data() + parsed.size());
    return {characters.begin(), characters.end()};
}

/// On one line, and without the banner of stars.
std::string plain_text(std::string_view message) {
    std::string text;
    for (const std::string_view line : split(message, "\n")) {
        if (!line.starts_with("******"))
            text.append(text.empty() ? "" : " ").append(line);
    }
    return text;
}

} // namespace

// The stream holds the bytes of file names, which need not be UTF-8. Read as Latin-1, any byte is accepted.
FeedbackReader::FeedbackReader(Reporter& reporter)
    : reporter_(reporter), parser_(XML_ParserCreate("ISO-8859-1"), XML_ParserFree) {
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** attributes) {
            static_cast<FeedbackReader*>(self)->open(name, attributes);
        },
        [](void* self, const char* name) { static_cast<FeedbackReader*>(self)->close(name); });
    XML_SetCharacterDataHandler(parser_.get(), [](void* context, const char* text, int size) {
        auto& self = *static_cast<FeedbackReader*>(context);
        if (self.depth_ >= message_depth)
            (self.depth_ == message_depth ? self.entry_.text : self.numbers_)
                .append(text, static_cast<std::size_t>(size));
    });
}

Status FeedbackReader::feed(std::string_view piece) {
    while (!piece.empty()) {
        if (remaining_ == 0) {
            length_ += piece.front();
            piece.remove_prefix(1);
            if (length_.size() == sizeof remaining_) {
                for (auto byte = length_.rbegin(); byte != length_.rend(); ++byte)
                    remaining_ = remaining_ << 8 | static_cast<unsigned char>(*byte);
                length_.clear();
            }
            continue;
        }
        std::string text(piece.substr(0, remaining_));
        piece.remove_prefix(text.size());
        remaining_ -= static_cast<std::uint32_t>(text.size());
        if ((unreported_ += text.size()) > max_message_size)
            return Error{"a message is too long"};
        // XML allows no control characters, and some senders end each frame with a NUL.
        std::erase_if(text,
                      [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t'; });
        if (XML_Parse(parser_.get(), text.data(), static_cast<int>(text.size()), false) != XML_STATUS_OK)
            return Error{XML_ErrorString(XML_GetErrorCode(parser_.get()))};
    }
    return {};
}

void FeedbackReader::finish() {
    XML_Parse(parser_.get(), nullptr, 0, true); // It fails, as the root is never closed.
}

void FeedbackReader::open(std::string_view name, const char** attributes) {
    numbers_.clear();
    has_trail_ |= name == "polyline";
    if (++depth_ != message_depth)
        return;
    entry_ = {};
    level_ = 0;
    has_trail_ = false;
    for (; *attributes; attributes += 2) {
        if (std::string_view(attributes[0]) == "level")
            level_ = parse_number<int>(attributes[1]).value_or(0);
    }
}

void FeedbackReader::close(std::string_view name) {
    if (depth_-- == message_depth)
        return report();
    if (const std::vector<std::string_view> words = split(numbers_); name == "brush" && words.size() == 2) {
        const auto entity = parse_number<std::uint32_t>(words[0]),
                   brush = parse_number<std::uint32_t>(words[1]);
        if (entity && brush) {
            entry_.subject = BW_SUBJECT_BRUSH;
            entry_.number = *entity;
            entry_.primitive = *brush;
        }
    } else if (name == "point" || name == "winding") {
        // A winding starts with its count.
        const std::size_t start = name == "point" ? 0 : std::min(numbers_.find('('), numbers_.size());
        const std::vector<double> points = read_points(std::string_view(numbers_).substr(start));
        entry_.points.insert(entry_.points.end(), points.begin(), points.end());
    }
    numbers_.clear();
}

void FeedbackReader::report() {
    unreported_ = 0;
    entry_.text = plain_text(as_sent(entry_.text));
    entry_.severity = level_ >= error_level ? BW_ERROR : BW_WARNING;
    const bool has_place = entry_.subject != BW_SUBJECT_NONE || !entry_.points.empty();
    if (has_trail_ || (has_place && entry_.text.ends_with("Entity leaked")))
        reporter_.leak(entry_);
    else if (!entry_.text.empty() && (has_place || level_ >= warning_level))
        reporter_.entry(entry_);
}

} // namespace bw
