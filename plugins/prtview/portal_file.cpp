#include "portal_file.hpp"

#include <bw/kit/scanner.hpp>

#include <fmt/core.h>

namespace bw::prtview {
namespace {

constexpr std::uint32_t hint_flag = 1;

template <class Number>
Result<Number> take_number(Scanner& scanner, const char* what) {
    scanner.skip_blank();
    const Scanner start = scanner;
    const std::optional<Number> number =
        parse_number<Number>(scanner.take_while([](char c) { return !is_space(c) && c != '(' && c != ')'; }));
    if (!number)
        return start.error(fmt::format("Expected {}.", what));
    return *number;
}

bool take_mark(Scanner& scanner, std::string_view mark) {
    scanner.skip_blank();
    return scanner.accept(mark);
}

/// Returns the number of portals, and stops at the first.
Result<std::uint32_t> read_header(Scanner& scanner) {
    scanner.skip_blank();
    const std::string_view magic = Scanner(scanner).take_word();
    if (iequals(magic, "PRT1") || iequals(magic, "PRT1-AM") || iequals(magic, "PRT2"))
        scanner.take_word();
    else if (!parse_number<std::uint32_t>(magic))
        return scanner.error("This is not a portal file: it starts with neither PRT1, PRT2 nor a number.");
    if (iequals(magic, "PRT2"))
        BW_CHECK(take_number<std::uint32_t>(scanner, "the number of leaves"));
    BW_CHECK(take_number<std::uint32_t>(scanner, "the number of leaves or clusters"));
    BW_TRY(count, take_number<std::uint32_t>(scanner, "the number of portals"));
    // The dialects differ in which other counts follow, but each is alone on its line.
    for (scanner.skip_blank(); parse_number<std::uint32_t>(trim(Scanner(scanner).take_line()));
         scanner.skip_blank())
        scanner.take_line();
    return count;
}

Result<Vec3> read_corner(Scanner& scanner) {
    if (!take_mark(scanner, "("))
        return scanner.error("Expected another corner of the portal.");
    Vec3 corner;
    for (int axis = 0; axis < 3; ++axis) {
        BW_TRY(coordinate, take_number<double>(scanner, "a coordinate"));
        if (std::abs(coordinate) > world_limit)
            return scanner.error("The corner lies outside the world.");
        corner[axis] = coordinate;
    }
    if (!take_mark(scanner, ")"))
        return scanner.error("Expected ) after three coordinates.");
    return corner;
}

Result<Portal> read_portal(Scanner& scanner) {
    BW_TRY(corners, take_number<std::uint32_t>(scanner, "a portal's number of corners"));
    if (corners < 3)
        return scanner.error("A portal needs at least three corners.");
    for (const char* side : {"the leaf on one side", "the leaf on the other side"})
        BW_CHECK(take_number<std::int32_t>(scanner, side));
    Portal portal;
    if (scanner.skip_blank(); scanner.peek() != '(') {
        BW_TRY(flags, take_number<std::uint32_t>(scanner, "the portal's flags or its first corner"));
        portal.hint = (flags & hint_flag) != 0;
    }
    while (portal.corners.size() < corners) {
        BW_TRY(corner, read_corner(scanner));
        portal.corners.push_back(corner);
        portal.bounds.add(corner);
    }
    return portal;
}

} // namespace

Result<std::vector<Portal>> parse_portals(std::string_view text) {
    if (is_utf16(text))
        return Error{"The file is saved as UTF-16, which no compiler writes."};
    Scanner scanner(text);
    BW_TRY(count, read_header(scanner));
    std::vector<Portal> portals;
    while (portals.size() < count) {
        if (scanner.skip_blank(); scanner.at_end())
            return scanner.error(
                fmt::format("The file ends after {} of its {} portals.", portals.size(), count));
        BW_TRY(portal, read_portal(scanner));
        portals.push_back(std::move(portal));
    }
    return portals; // What follows, solid faces or each cluster's leaves, is for the compiler.
}

} // namespace bw::prtview
