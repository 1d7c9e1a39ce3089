// A program's output, which arrives in pieces of any size.
#pragma once
#include <algorithm>
#include <string>
#include <string_view>

namespace bw {

class LineSplitter {
public:
    /// A line longer than `longest` is broken there.
    explicit LineSplitter(std::size_t longest) : longest_(longest) {}

    /// Calls `take` with each line that is now whole, without its newline.
    template <class Take>
    void feed(std::string_view piece, const Take& take) {
        while (!piece.empty()) {
            const std::size_t size = std::min({piece.find('\n'), piece.size(), longest_ - pending_.size()});
            pending_.append(piece.substr(0, size));
            piece.remove_prefix(size);
            if (piece.empty())
                return;
            piece.remove_prefix(piece.front() == '\n' ? 1 : 0);
            take(std::string_view(pending_));
            pending_.clear();
        }
    }

    /// Calls `take` with a last line that has no newline.
    template <class Take>
    void finish(const Take& take) {
        if (!pending_.empty())
            take(std::string_view(pending_));
        pending_.clear();
    }

    /// The start of the next line.
    std::string_view pending() const { return pending_; }

private:
    std::size_t longest_;
    std::string pending_;
};

} // namespace bw
