// A command as one line of text. No shell reads it.
#pragma once
#include <bw/result.hpp>

#include <vector>

namespace bw {

/// Splits at spaces outside single or double quotes. Backslashes are ordinary characters.
Result<std::vector<std::string>> split_words(std::string_view line);
/// The line that `split_words` takes apart into these.
std::string join_words(const std::vector<std::string>& words);

} // namespace bw
