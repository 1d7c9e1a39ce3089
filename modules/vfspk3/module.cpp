// The zip archives of Quake 3 and its descendants.
#include "zip.hpp"

#include <bw/settings.hpp>

using namespace bw;

static std::vector<std::string> choose(Host host, FolderItems items) {
    const bool folders = choice_setting(host, "folders", {"false", "true"}) == "true";
    const std::vector<std::string_view> skipped = split(host.setting("skip"));
    std::vector<std::string> names;
    for (const bw_folder_item& item : items) {
        const std::string_view name = view(item.name);
        const auto matches = [&](std::string_view pattern) { return matches_wildcard(pattern, name); };
        if ((item.is_folder ? folders && iends_with(name, ".pk3dir") : iends_with(name, ".pk3")) &&
            std::none_of(skipped.begin(), skipped.end(), matches))
            names.emplace_back(name);
    }
    sort_winner_first(names, choice_setting(host, "sort", {"upper", "lower", "bytes"}),
                      host.setting("late-prefix"));
    return names;
}

static bool recognizes(std::string_view name) {
    return iends_with(name, ".pk3") || iends_with(name, ".zip") || iends_with(name, ".pk4");
}

constexpr bw_setting settings[] = {
    {"pk3", choice_parameter("sort", "Sort names as",
                             "How case is folded before archives are sorted. The last one wins",
                             "upper lower bytes", "upper")},
    {"pk3",
     flag_parameter("folders", "Mount .pk3dir folders", "They are sorted in among the archives", false)},
    {"pk3", text_parameter("skip", "Archives to skip", "Wildcards, with spaces between them")},
    {"pk3", text_parameter("late-prefix", "Late prefix",
                           "A name that starts with it sorts as if it started with zz_")}};

BW_MODULE_WITH_SETTINGS("vfspk3", settings,
                        provide_archives<choose, recognizes, zip::open, zip::write_archive>("pk3"));
