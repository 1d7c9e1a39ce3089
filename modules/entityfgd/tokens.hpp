// The words, strings and punctuation of an FGD file.
#pragma once
#include <bw/entity.hpp>

namespace bw::fgd {

class Tokens {
public:
    explicit Tokens(std::string_view text) : in_(text) {}

    /// The scanner, at the next token.
    Scanner& next() {
        in_.skip_blank();
        return in_;
    }
    bool at(char c) { return next().peek() == c; }
    bool accept(std::string_view mark) { return next().accept(mark); }

    /// A name or a bare value. Empty at a string or punctuation.
    std::string_view word();
    /// A string, joined with those that follow it after "+".
    Result<std::string> string();
    /// A string or a word.
    Result<std::string> value();
    /// The value after a ":". Empty if it is left out, even when the next key's name follows.
    Result<std::string> field();

    /// Steps to the next "@" that starts a class or an include, whatever quotes lie before it.
    void skip_to_definition();

    Error expected(std::string_view what);

private:
    Status append_string(std::string& text);

    Scanner in_;
};

} // namespace bw::fgd
