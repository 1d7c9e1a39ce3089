#pragma once
#include <optional>
#include <string_view>

namespace bw::gui {

/// How well `text` answers a search; higher is better. Nothing unless the letters of each word of `query`
/// appear in it in order. Case is ignored.
std::optional<int> fuzzy_score(std::string_view query, std::string_view text);

/// Whether each word of `query` appears in `text` as it is. Case is ignored.
bool has_all_words(std::string_view text, std::string_view query);

} // namespace bw::gui
