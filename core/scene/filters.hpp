// Named sets of objects, such as lights or clip brushes, that the mapper can switch off.
#pragma once
#include "assets/game.hpp"
#include "document/document.hpp"

namespace bw {

/// Bit i stands for the profile's filter number i.
using FilterMask = std::uint64_t;

/// It takes whatever meets any of its terms.
struct Filter {
    enum class Test { classname, texture, surface, flag, kind };
    struct Term {
        Test test;
        std::string pattern; // With wildcards.
    };

    std::string title;
    std::vector<Term> terms;
};

/// From the profile's rules. What cannot be understood is left out, and reported to `log` if there is one.
std::vector<Filter> read_filters(const Profile& profile, Log* log = nullptr);

/// [one thread] Tests objects against some of the profile's filters. It remembers each texture's verdict, so
/// make a new one when the game's assets change.
class FilterTest {
public:
    FilterTest(const Game& game, FilterMask active);

    /// A brush is filtered if its entity is, or else if all its faces are.
    bool filters(const Document& document, const Object& body);

private:
    struct Verdict {
        bool filtered;        // Whatever the face's flags.
        SurfaceBits defaults; // For a face that has none.
    };

    bool any_matches(Filter::Test test, std::string_view text) const;
    Verdict judge(const std::string& texture) const;
    bool filters_surface(const Surface& surface);

    const Game& game_;
    std::vector<Filter::Term> terms_;
    std::vector<std::string_view> world_classes_;
    SurfaceBits bits_;
    std::vector<std::optional<Verdict>> verdicts_; // By Name::index.
};

} // namespace bw
