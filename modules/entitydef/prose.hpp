#pragma once
#include <bw/entity.hpp>

namespace bw::def {

/// A QUAKED comment has no syntax for keys. This finds those that `text` describes in the customary ways,
/// and gives the entries of `flags` their help.
std::vector<KeyDraft> keys_in_prose(std::string_view text, std::vector<OptionDraft>& flags);

} // namespace bw::def
