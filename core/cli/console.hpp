// What every subcommand shares: the global options, the profile, and where output goes.
#pragma once
#include "assets/game.hpp"

#include <boost/json/value.hpp>

namespace bw::cli {

enum ExitStatus { done = 0, failed = 1, unusable = 2 };

/// JSON must be UTF-8, which a game's names need not be: a byte that is not becomes U+FFFD.
boost::json::string json_text(std::string_view bytes);
boost::json::array json_texts(const std::vector<std::string>& list);

class Console {
public:
    std::string profile_name = "generic";
    std::vector<std::string> module_folders;
    bool json = false;

    /// To stderr.
    Log& log() { return log_; }

    const Installation& installation();
    const ModuleTable& module_table();
    /// A failure here, or in `game`, makes the exit status `unusable`.
    Result<Profile> profile();
    Result<std::shared_ptr<Game>> game();
    /// Marks a failure as the caller's wrong usage.
    template <class T>
    Result<T> usage(Result<T> result) {
        unusable_ |= !result;
        return result;
    }

    /// Writes one of the two to stdout.
    void print(const boost::json::value& for_programs, std::string_view for_people) const;
    void print(std::string_view bytes) const;

    /// Reports `outcome` if it is a failure.
    ExitStatus finish(const Status& outcome);

private:
    Log log_{[](const Diagnostic& diagnostic) { std::fputs((describe(diagnostic) + "\n").c_str(), stderr); }};
    std::optional<Installation> installation_;
    std::optional<ModuleTable> module_table_;
    bool unusable_ = false;
};

/// Rows of cells, in aligned columns.
std::string table_text(const std::vector<std::vector<std::string>>& rows);

} // namespace bw::cli
