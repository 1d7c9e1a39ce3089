#include "gui/fuzzy.hpp"

#include <bw/kit/text.hpp>

namespace bw::gui {
namespace {

// Each outweighs those below it, and all outweigh the text's length.
constexpr int at_text_start = 4000, at_word_start = 3000, in_one_piece = 2000, per_skipped_letter = -20;

bool starts_word(std::string_view text, std::size_t at) {
    return at == 0 || std::string_view(" ./_-").find(text[at - 1]) != std::string_view::npos;
}

std::optional<int> word_score(std::string_view word, std::string_view text) {
    std::optional<int> whole;
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        if (starts_word(text, at))
            return at == 0 ? at_text_start : at_word_start;
        whole = in_one_piece;
    }
    if (whole)
        return whole;

    int score = 0;
    std::size_t next = 0;
    for (const char letter : word) {
        const std::size_t at = text.find(letter, next);
        if (at == std::string_view::npos)
            return std::nullopt;
        score += starts_word(text, at) ? 0 : static_cast<int>(at - next) * per_skipped_letter;
        next = at + 1;
    }
    return score;
}

} // namespace

std::optional<int> fuzzy_score(std::string_view query, std::string_view text) {
    const std::string words = lower(query), folded = lower(text);
    int total = 0;
    for (const std::string_view word : split(words)) {
        const std::optional<int> score = word_score(word, folded);
        if (!score)
            return std::nullopt;
        total += *score - static_cast<int>(text.size());
    }
    return total;
}

bool has_all_words(std::string_view text, std::string_view query) {
    const std::string lowered = lower(text);
    const std::vector<std::string_view> words = split(query);
    return std::all_of(words.begin(), words.end(),
                       [&](std::string_view word) { return lowered.find(lower(word)) != std::string::npos; });
}

} // namespace bw::gui
