#include "build/variables.hpp"

#include "base/process.hpp"

#include <fmt/core.h>

#include <bw/kit/path.hpp>

#include <thread>

namespace bw {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t max_word_size = 128 << 10; // Linux starts no program with a longer one.

} // namespace

std::vector<Path> game_folders(const Profile& profile) {
    std::vector<Path> folders;
    for (const Words* listed : {&profile.mod_paths, &profile.data_paths}) {
        for (const std::string& written : *listed) {
            if (Result<Path> folder = profile.resolve(written))
                folders.push_back(std::move(*folder));
        }
    }
    return folders;
}

std::optional<Path> play_folder(const Profile& profile) {
    const std::vector<Path> folders = game_folders(profile);
    if (folders.empty())
        return std::nullopt;
    return folders.front() / to_path(profile.rules.get("maps-folder", "maps"));
}

std::string compiled_extension(const Profile& profile) {
    return std::string(profile.rules.get("compiled-extension", "bsp"));
}

Result<Path> find_tool(const Profile& profile, const Settings& settings, std::string_view name) {
    if (!folder_of(name).empty()) {
        BW_TRY(path, to_path(name).is_absolute() ? to_path(name) : profile.resolve(name));
        if (const std::optional<Path> program = as_program(path))
            return *program;
        return Error{fmt::format("{} is missing, or is not a program.", to_utf8(path))};
    }
    std::vector<Path> folders;
    for (const std::string_view written : {settings.get("tools", "."), std::string_view("."),
                                           std::string_view("tools"), folder_of(profile.executable)}) {
        if (Result<Path> folder = profile.resolve(written))
            folders.push_back(std::move(*folder));
    }
    for (Path& folder : program_folders())
        folders.push_back(std::move(folder));
    for (const Path& folder : folders) {
        // Radiant's tools carry their processor's name.
        for (const char* suffix : {"", ".x86_64"}) {
            if (const std::optional<Path> program = as_program(folder / to_path(name) += suffix))
                return *program;
        }
    }
    return Error{fmt::format("{} is not installed: it is neither beside the game nor on PATH.", name)};
}

Variables::Variables(const Profile& profile, Settings settings) : settings_(std::move(settings)) {
    if (const Result<Path> base = profile.resolve("."))
        set("base", to_utf8(*base));
    const std::vector<Path> folders = game_folders(profile);
    if (!folders.empty()) {
        set("mod", to_utf8(folders.front().filename()));
        set("home", to_utf8(folders.front().parent_path()));
    }
    Words& existing = lists_["data-paths"];
    for (const Path& folder : folders) {
        if (std::error_code ignored; std::filesystem::is_directory(folder, ignored))
            existing.push_back(to_utf8(folder));
    }
    set("threads", std::to_string(std::max(1U, std::thread::hardware_concurrency())));
}

Result<Words> Variables::values_of(std::string_view reference, bool with_settings) const {
    const bool as_words = reference.ends_with("...");
    const std::size_t colon = reference.find(':');
    const std::string name(reference.substr(0, as_words ? reference.size() - 3 : colon));
    if (const auto list = lists_.find(name); list != lists_.end()) {
        Words words;
        for (const std::string& value : list->second) {
            if (colon != std::string_view::npos)
                words.emplace_back(reference.substr(colon + 1));
            words.push_back(value);
        }
        return words;
    }
    if (const std::string* setting = with_settings ? settings_.find(name) : nullptr)
        return as_words ? expand_line(*setting, false) : expand(*setting, false);
    if (const char* value = std::getenv(name.c_str()))
        return Words{value};
    return Error{fmt::format("${{{}}} is neither a variable, a setting nor in the environment.", reference)};
}

Result<Words> Variables::expand(std::string_view text, bool with_settings) const {
    std::string word;
    std::string_view rest = text;
    for (std::size_t start = 0; (start = rest.find("${")) != std::string_view::npos;) {
        if (start > 0 && rest[start - 1] == '$') {
            word.append(rest.substr(0, start)).append("{");
            rest.remove_prefix(start + 2);
            continue;
        }
        const std::size_t end = rest.find('}', start);
        if (end == std::string_view::npos)
            return Error{fmt::format(R"("{}" has a "${{" with no "}}" after it.)", text)};
        const std::string_view reference = rest.substr(start + 2, end - start - 2);
        BW_TRY(values, values_of(reference, with_settings));
        if (reference.size() + 3 == text.size())
            return std::move(values);
        if (values.size() != 1)
            return Error{fmt::format("${{{}}} is a list, so it must be a whole argument.", reference)};
        word.append(rest.substr(0, start)).append(values.front());
        if (word.size() > max_word_size)
            return Error{fmt::format("An argument is longer than the limit of {} KiB.", max_word_size >> 10)};
        rest.remove_prefix(end + 1);
    }
    return Words{word.append(rest)};
}

Result<Words> Variables::expand_line(std::string_view line, bool with_settings) const {
    BW_TRY(written, split_words(line));
    Words words;
    for (const std::string& text : written) {
        BW_TRY(some, expand(text, with_settings));
        words.insert(words.end(), some.begin(), some.end());
    }
    return words;
}

} // namespace bw
