#include "cli/console.hpp"

#include <boost/json/serialize.hpp>
#include <boost/nowide/utf/convert.hpp>

#include <algorithm>

namespace bw::cli {

boost::json::string json_text(std::string_view bytes) {
    return boost::json::string(
        boost::nowide::utf::convert_string<char>(bytes.data(), bytes.data() + bytes.size()));
}

boost::json::array json_texts(const std::vector<std::string>& list) {
    boost::json::array array;
    for (const std::string& text : list)
        array.emplace_back(json_text(text));
    return array;
}

const Installation& Console::installation() {
    if (!installation_) {
        std::vector<Path> folders(module_folders.size());
        std::transform(module_folders.begin(), module_folders.end(), folders.begin(), to_path);
        installation_ = find_installation(folders);
    }
    return *installation_;
}

const ModuleTable& Console::module_table() {
    if (!module_table_) {
        module_table_ = scan_modules(installation());
        for (const RejectedFile& rejected : module_table_->rejected)
            log_.warn({rejected.reason, to_utf8(rejected.file)});
    }
    return *module_table_;
}

Result<Profile> Console::profile() {
    return usage(find_profile(profile_name, installation().config_folders, log_));
}

Result<std::shared_ptr<Game>> Console::game() {
    BW_TRY(chosen, profile());
    return usage(Game::load(module_table(), std::move(chosen), log_));
}

void Console::print(const boost::json::value& for_programs, std::string_view for_people) const {
    if (json)
        print(serialize(for_programs) + "\n");
    else
        print(for_people);
}

void Console::print(std::string_view bytes) const {
    std::fwrite(bytes.data(), 1, bytes.size(), stdout);
}

ExitStatus Console::finish(const Status& outcome) {
    if (!outcome)
        log_.error(outcome.error());
    if (std::fflush(stdout) != 0 || std::ferror(stdout))
        log_.error({"Cannot write the results."});
    return unusable_ ? unusable : log_.error_count() != 0 ? failed : done;
}

std::string table_text(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    for (const std::vector<std::string>& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i + 1 < row.size(); ++i)
            widths[i] = std::max(widths[i], row[i].size());
    }
    std::string text;
    for (const std::vector<std::string>& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i)
            line += row[i] + std::string(i + 1 < row.size() ? widths[i] - row[i].size() + 2 : 0, ' ');
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

} // namespace bw::cli
