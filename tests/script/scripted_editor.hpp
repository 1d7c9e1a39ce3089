#pragma once
#include "support/test_mapper.hpp"

namespace bw::test {

/// An editor with a Lua console.
class ScriptedEditor : public TestMapper {
public:
    using TestMapper::TestMapper;

    /// Returns what it printed. Fails the test if the code fails.
    std::string lua(std::string_view code) {
        printed_.clear();
        must(console.run(code));
        return printed_;
    }
    std::string lua_failure(std::string_view code) { return failure_of(console.run(code)); }

private:
    std::string printed_;

public:
    ScriptConsole console{extensions(), [this](std::string_view text) {
                              printed_.append(printed_.empty() ? "" : "\n").append(text);
                          }};
};

} // namespace bw::test
