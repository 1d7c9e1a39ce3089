// Changing a text in places while copying the rest.
#pragma once
#include "cursor.hpp"

namespace bw::textmap {

/// Copies `source` to the end of `out`. Changes must come in the order of the text.
class Splicer {
public:
    Splicer(std::string_view source, std::string& out, std::string_view line_end)
        : source_(source), copied_(source.data()), out_(&out), line_end_(line_end) {}

    /// Leaves out `span`. The caller appends what takes its place.
    std::string& replace(std::string_view span) {
        out_->append(copied_, static_cast<std::size_t>(span.data() - copied_));
        copied_ = end_of(span);
        return *out_;
    }

    /// Leaves out `span`, and its line if it has that to itself.
    void erase(std::string_view span) {
        const std::string_view indent = indent_before(span.data(), source_);
        const char* line_end = end_of_line(end_of(span));
        const bool starts_line = indent.data() == source_.data() || is_line_end(indent.data()[-1]);
        const bool alone = starts_line && indent.data() >= copied_ && line_end != end_of(span);
        replace(alone ? std::string_view(indent.data(), line_end) : span);
    }

    /// Starts a line below the one that `anchor` ends, and below those already added there. The caller
    /// appends the text and its line end.
    std::string& add_line(std::string_view anchor, std::string_view indent) {
        if (end_of(anchor) >= copied_)
            replace(nothing_at(end_of_line(end_of(anchor))));
        if (!ends_line(*out_))
            out_->append(line_end_);
        return out_->append(indent);
    }

    void finish() { replace(nothing_at(end_of(source_))); }

    /// The spaces and tabs in front of `place`.
    static std::string_view indent_before(const char* place, std::string_view text) {
        const char* start = place;
        while (start != text.data() && (start[-1] == ' ' || start[-1] == '\t'))
            --start;
        return {start, place};
    }

private:
    static std::string_view nothing_at(const char* place) { return {place, place}; }

    const char* end_of_line(const char* place) const {
        Cursor cursor({place, end_of(source_)});
        cursor.finish_line();
        return cursor.at;
    }

    std::string_view source_;
    const char* copied_;
    std::string* out_;
    std::string_view line_end_;
};

/// An old line and the new one that takes its place. One of them may be missing.
struct Match {
    static constexpr std::size_t none = SIZE_MAX;
    std::size_t before, after;
};

/// Pairs old lines with new ones, in order: those that are the `same`, then those that lie between them.
/// Looks only so far ahead, to stay linear.
template <class Same>
void align(std::size_t old_count, std::size_t new_count, const Same& same, std::vector<Match>& matches) {
    constexpr std::size_t reach = 32;
    matches.clear();
    std::size_t before = 0, after = 0;
    while (before < old_count && after < new_count) {
        Match match{before, after};
        if (!same(before, after)) {
            for (std::size_t step = 1;
                 step < reach && (before + step < old_count || after + step < new_count); ++step) {
                if (before + step < old_count && same(before + step, after)) {
                    match.after = Match::none;
                    break;
                }
                if (after + step < new_count && same(before, after + step)) {
                    match.before = Match::none;
                    break;
                }
            }
        }
        matches.push_back(match);
        before += match.before != Match::none;
        after += match.after != Match::none;
    }
    for (; before < old_count; ++before)
        matches.push_back({before, Match::none});
    for (; after < new_count; ++after)
        matches.push_back({Match::none, after});
}

/// How a file lays out its objects. The defaults are for a new map.
struct Manner {
    std::string line_end = "\n";
    std::string key_indent, brush_indent, face_indent;
    bool numbers_entities = true, numbers_brushes = true; // "// brush 12"
};

} // namespace bw::textmap
