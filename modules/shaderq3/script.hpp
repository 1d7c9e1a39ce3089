// The syntax of a Quake 3 shader script. What the keywords mean is in meaning.hpp.
#pragma once
#include <bw/result.hpp>

#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace bw::q3 {

struct Token {
    std::string_view text;
    std::uint32_t line = 0;
};

/// A keyword, and the rest of its line up to any brace.
struct Directive {
    std::span<const Token> tokens;

    bool is(std::string_view keyword) const;
    /// Counts from 0. Empty if there are too few.
    std::string_view argument(std::size_t index) const;
    std::size_t argument_count() const { return tokens.size() - 1; }
};

using Stage = std::vector<Directive>;

struct Definition {
    Token name;
    std::vector<Directive> directives;
    std::vector<Stage> stages;
};

/// Lends `use` each well-formed definition, in order. Returns what was wrong with the others.
std::vector<Error> parse_script(std::string_view text, const std::function<void(const Definition&)>& use);

} // namespace bw::q3
