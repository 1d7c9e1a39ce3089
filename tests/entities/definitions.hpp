// Reading entity definitions from text, through the real modules.
#pragma once
#include "support/test_game.hpp"

namespace bw::test {

struct Definitions {
    TempFolder folder;
    TestLog log;
    std::shared_ptr<Game> game = load_game("generic", log);

    /// Afterwards, `log` holds what this file caused.
    Result<EntityClasses> try_read(const Path& file) {
        log.text.clear();
        return read_entity_file(game->source(), to_utf8(file));
    }
    EntityClasses read(const Path& file) { return must(try_read(file)); }
    EntityClasses read(std::string_view name, std::string_view text) {
        return read(folder.write(name, text));
    }
};

inline const EntityClass& class_of(const EntityClasses& classes, std::string_view name) {
    INFO(name);
    REQUIRE(classes.find(name));
    return *classes.find(name);
}

inline const KeyDefinition& key_of(const EntityClass& definition, std::string_view key) {
    INFO(key);
    REQUIRE(definition.find_key(key));
    return *definition.find_key(key);
}

/// "1=Open* 4=Heavy", with a star on flags that start set.
inline std::string options_of(const EntityClass& definition, std::string_view key = "spawnflags") {
    std::string text;
    for (const KeyOption& option : key_of(definition, key).options)
        text +=
            (text.empty() ? "" : " ") + option.value + "=" + option.label + (option.on_by_default ? "*" : "");
    return text;
}

inline std::string names_of(const EntityClasses& classes) {
    std::string text;
    for (const EntityClass& definition : classes.all())
        text += (text.empty() ? "" : " ") + definition.name;
    return text;
}

/// A choice with no path stands for no model.
inline ModelChoice model_for(const EntityClass* definition,
                             const std::map<std::string, std::string>& keys = {}) {
    return model_of(definition,
                    [&](std::string_view key) {
                        const auto found = keys.find(std::string(key));
                        return found == keys.end() ? std::string_view() : found->second;
                    })
        .value_or(ModelChoice{});
}

} // namespace bw::test
