#include "tool_output.hpp"

#include <bw/kit/text.hpp>

#include <boost/regex.hpp>

namespace bw {

struct Patterns {
    struct Pattern {
        std::uint32_t meaning;
        boost::regex expression;
        bool banner; // It is about the next line.
    };
    std::vector<Pattern> all;
};

namespace {

constexpr std::size_t max_points = 100'000;

/// What a terminal would leave on the line: spinners step back, counters return to its start, and colours go.
std::string as_shown(std::string_view raw) {
    while (raw.ends_with('\r'))
        raw.remove_suffix(1);
    raw.remove_prefix(raw.rfind('\r') + 1);
    std::string shown;
    for (std::size_t index = 0; index < raw.size(); ++index) {
        if (raw.substr(index).starts_with("\x1b[")) {
            index = std::min(raw.find_first_not_of("0123456789;?", index + 2), raw.size());
        } else if (raw[index] == '\b') {
            if (!shown.empty())
                shown.pop_back();
        } else if (raw[index] == '\t' || static_cast<unsigned char>(raw[index]) >= ' ') {
            shown += raw[index];
        }
    }
    return shown;
}

/// An expression that would take too long on a line does not match it.
bool search(std::string::const_iterator from, const std::string& line, boost::smatch& match,
            const boost::regex& expression) {
    try {
        return boost::regex_search(from, line.end(), match, expression,
                                   from == line.begin() ? boost::match_default : boost::match_prev_avail);
    } catch (const std::runtime_error&) {
        return false;
    }
}

void read_place(const boost::smatch& match, BuildEntry& entry) {
    const auto whole = [&](const char* name) { return parse_number<std::uint32_t>(match[name].str()); };
    if (const auto line = whole("line")) {
        entry.subject = BW_SUBJECT_LINE;
        entry.number = *line;
    } else if (const auto entity = whole("entity")) {
        entry.subject = whole("brush") ? BW_SUBJECT_BRUSH : BW_SUBJECT_ENTITY;
        entry.number = *entity;
        entry.primitive = whole("brush").value_or(0);
    }
    if (match["points"].matched)
        entry.points = read_points(match["points"].str());
}

} // namespace

Result<std::shared_ptr<const Patterns>> compile_patterns(const bw_build_preset& preset) {
    auto patterns = std::make_shared<Patterns>();
    for (const bw_build_pattern& pattern : std::span(preset.patterns, preset.pattern_count)) {
        std::string text(view(pattern.expression));
        const bool banner = text.ends_with("\\n");
        text.resize(text.size() - (banner ? 2 : 0));
        boost::regex expression(text, boost::regex::perl | boost::regex::no_except);
        if (expression.status() != 0)
            return Error{"The pattern " + text + " is not a regular expression."};
        patterns->all.push_back({pattern.meaning, expression, banner});
    }
    return patterns;
}

void ToolOutput::feed(std::string_view piece) {
    lines_.feed(piece, [this](std::string_view line) { take_line(line); });
    read_progress(as_shown(lines_.pending()));
}

void ToolOutput::finish() {
    lines_.finish([this](std::string_view line) { take_line(line); });
    if (announced_)
        report(*announced_, "The tool stopped without saying why.");
}

void ToolOutput::take_line(std::string_view raw) {
    const std::string line = as_shown(raw);
    reporter_.job.log(line);
    if (trim(line).empty())
        return;
    if (const std::optional<std::uint32_t> meaning = std::exchange(announced_, std::nullopt))
        return report(*meaning, line);
    read_progress(line);
    boost::smatch match;
    for (const auto& [meaning, expression, banner] : patterns_.all) {
        if (meaning == BW_PATTERN_PROGRESS || meaning == BW_PATTERN_PLACE ||
            !search(line.begin(), line, match, expression))
            continue;
        if (banner)
            announced_ = meaning;
        else
            report(meaning, line);
        return;
    }
}

void ToolOutput::read_progress(const std::string& line) const {
    for (const Patterns::Pattern& pattern : patterns_.all) {
        if (pattern.meaning != BW_PATTERN_PROGRESS)
            continue;
        std::optional<double> fraction;
        boost::smatch match;
        for (auto from = line.begin(); search(from, line, match, pattern.expression) && match.length() > 0;
             from = match[0].second) {
            const auto number = [&](const char* name) { return parse_number(match[name].str()); };
            if (const auto percent = number("percent"))
                fraction = *percent / 100;
            else if (const auto tenths = number("tenths"))
                fraction = *tenths / 10;
            else if (const auto done = number("done"), total = number("total"); done && total && *total > 0)
                fraction = *done / *total;
        }
        if (fraction)
            return reporter_.job.progress(*fraction);
    }
}

void ToolOutput::report(std::uint32_t meaning, const std::string& line) {
    BuildEntry entry{std::string(trim(line)), meaning == BW_PATTERN_WARNING ? BW_WARNING : BW_ERROR};
    boost::smatch match;
    for (const Patterns::Pattern& pattern : patterns_.all) {
        if (pattern.meaning == BW_PATTERN_PLACE && search(line.begin(), line, match, pattern.expression))
            read_place(match, entry);
    }
    if (meaning == BW_PATTERN_LEAK) {
        entry.points.clear(); // A place in the message is not the trail.
        reporter_.leak(entry);
    } else {
        reporter_.entry(entry);
    }
}

std::vector<double> read_points(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string_view word : split(text.substr(0, max_points * 64), " \t\r\n(),")) {
        if (const std::optional<double> number = parse_number(word);
            number && numbers.size() < max_points * 3)
            numbers.push_back(*number);
    }
    numbers.resize(numbers.size() / 3 * 3);
    return numbers;
}

} // namespace bw
