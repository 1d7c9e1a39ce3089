#include "script.hpp"

#include <bw/kit/scanner.hpp>

namespace bw::q3 {
namespace {

constexpr std::size_t most_problems = 20; // In one file. More would mean that it is no script.

/// As the engine splits them: a brace is a token only between blanks, and control characters are blanks.
std::vector<Token> tokenize(std::string_view text) {
    std::vector<Token> tokens;
    Scanner scanner(text);
    for (scanner.skip_blank(); !scanner.at_end(); scanner.skip_blank()) {
        const std::uint32_t line = scanner.line();
        if (scanner.accept("\"")) {
            tokens.push_back(
                {scanner.take_while([](char c) { return c != '"' && c != '\n' && c != '\r'; }), line});
            scanner.accept("\"");
        } else if (const auto word = scanner.take_while([](unsigned char c) { return c > ' '; });
                   !word.empty()) {
            tokens.push_back({word, line});
        } else {
            scanner.take(1);
        }
    }
    return tokens;
}

class Parser {
public:
    explicit Parser(std::string_view text) : tokens_(tokenize(text)) {}

    bool at_end() const { return next_ == tokens_.size(); }

    /// After a failure, the parser stands where the next definition seems to start.
    Result<Definition> definition() {
        const std::size_t start = next_;
        if (is_brace(start))
            return problem(tokens_[next_++], "This brace belongs to no shader.");
        Result<Definition> parsed = name_and_body();
        if (!parsed)
            for (next_ = start + 1; !at_end() && !looks_like_name(next_);)
                ++next_;
        return parsed;
    }

private:
    static Error problem(const Token& where, std::string message) {
        return {.message = std::move(message), .line = where.line};
    }

    bool is(std::size_t index, std::string_view text) const {
        return index < tokens_.size() && tokens_[index].text == text;
    }
    bool is_brace(std::size_t index) const { return is(index, "{") || is(index, "}"); }

    bool accept(std::string_view text) {
        const bool found = is(next_, text);
        next_ += found;
        return found;
    }

    /// A path at the start of a line, before a brace. No keyword holds a slash.
    bool looks_like_name(std::size_t index) const {
        return tokens_[index].line != tokens_[index - 1].line && is(index + 1, "{") &&
               tokens_[index].text.find_first_of("/\\") != std::string_view::npos;
    }

    Directive directive() {
        const std::size_t start = next_++;
        while (!at_end() && tokens_[next_].line == tokens_[start].line && !is_brace(next_))
            ++next_;
        return {std::span(tokens_).subspan(start, next_ - start)};
    }

    /// Whether it was closed.
    bool read_stage(Stage& stage) {
        while (!at_end() && !is_brace(next_))
            stage.push_back(directive());
        return accept("}");
    }

    Result<Definition> name_and_body() {
        Definition out{tokens_[next_++]};
        const auto skipped = [&](const char* reason) {
            return problem(out.name, "The shader " + std::string(out.name.text) + " is skipped: " + reason);
        };
        if (!accept("{"))
            return skipped("no { follows its name. A brace needs a space on each side.");
        while (!accept("}")) {
            if (at_end())
                return skipped("the file ends before its closing }.");
            if (!accept("{"))
                out.directives.push_back(directive());
            else if (!read_stage(out.stages.emplace_back()))
                return skipped("it lacks a closing }. A brace needs a space on each side.");
        }
        return out;
    }

    std::vector<Token> tokens_;
    std::size_t next_ = 0;
};

} // namespace

bool Directive::is(std::string_view keyword) const {
    return iequals(tokens.front().text, keyword);
}

std::string_view Directive::argument(std::size_t index) const {
    return index < argument_count() ? tokens[index + 1].text : std::string_view{};
}

std::vector<Error> parse_script(std::string_view text, const std::function<void(const Definition&)>& use) {
    if (is_utf16(text))
        return {Error{"The file is saved as UTF-16, which the game cannot read. Save it as UTF-8."}};
    std::vector<Error> problems;
    for (Parser parser(text); !parser.at_end();) {
        if (const Result<Definition> definition = parser.definition())
            use(*definition);
        else if (problems.size() < most_problems)
            problems.push_back(definition.error());
    }
    return problems;
}

} // namespace bw::q3
