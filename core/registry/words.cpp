#include "registry/words.hpp"

#include <fmt/core.h>

#include <bw/kit/text.hpp>

namespace bw {

using Words = std::vector<std::string>;

static std::string quoted_word(const std::string& word) {
    if (!word.empty() && word.find_first_of("\"' \t\r\n\v\f") == std::string::npos)
        return word;
    std::string out = "\"";
    for (const char c : word)
        out += c == '"' ? R"("'"'")" : std::string(1, c);
    return out + '"';
}

Result<Words> split_words(std::string_view line) {
    Words words;
    bool in_word = false;
    char quote = 0;
    for (const char c : line) {
        if (quote == 0 && is_space(c)) {
            in_word = false;
            continue;
        }
        if (!std::exchange(in_word, true))
            words.emplace_back();
        if (quote == 0 && (c == '"' || c == '\''))
            quote = c;
        else if (quote != 0 && c == quote)
            quote = 0;
        else
            words.back() += c;
    }
    if (quote != 0)
        return Error{fmt::format("A quote is not closed in: {}", line)};
    return words;
}

std::string join_words(const Words& words) {
    std::string line;
    for (const std::string& word : words)
        line.append(line.empty() ? "" : " ").append(quoted_word(word));
    return line;
}

} // namespace bw
