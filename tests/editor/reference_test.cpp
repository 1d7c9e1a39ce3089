#include "support/test_mapper.hpp"

using namespace bw;
using namespace bw::test;

TEST_CASE("every command and parameter explains itself") {
    TestMapper mapper;
    for (const Command& command : mapper.commands().all()) {
        INFO(command.info.id);
        CHECK_FALSE(command.info.title.empty());
        CHECK(command.info.help.ends_with('.'));
        const bool asks = std::any_of(command.parameters.begin(), command.parameters.end(),
                                      [](const Parameter& parameter) { return parameter.required; });
        CHECK((!asks || command.info.menu.empty() || command.info.title.ends_with("...")));
        for (const Parameter& parameter : command.parameters)
            CHECK_FALSE(parameter.help.empty());
    }
}
