// Wavefront OBJ, with the diffuse maps of its MTL files.
#include "formats.hpp"

#include <bw/kit/path.hpp>
#include <bw/kit/scanner.hpp>

#include <map>
#include <set>

namespace bw {
namespace {

constexpr std::uint32_t no_coordinate = UINT32_MAX;
constexpr std::size_t most_libraries = 64;

struct Statement {
    std::string_view keyword; // Empty at the end of the file.
    std::string_view rest;
    std::uint32_t line = 0;

    Error error(std::string message) const { return {.message = std::move(message), .line = line}; }
    /// A backslash only joins two lines.
    std::vector<std::string_view> words() const { return split(rest.substr(0, rest.find('#')), " \t\r\n\\"); }
};

Statement next_statement(Scanner& scanner) {
    for (scanner.take_while(is_space); scanner.peek() == '#'; scanner.take_while(is_space))
        scanner.take_line();
    Statement statement{.line = scanner.line()};
    statement.keyword = scanner.take_word();
    const std::string_view start = scanner.rest();
    while (trim(scanner.take_line()).ends_with('\\'))
        scanner.take_while(is_space);
    statement.rest = trim(start.substr(0, start.size() - scanner.rest().size()));
    return statement;
}

/// The file that ends a `map_Kd` statement. Its name may hold spaces.
std::string_view without_options(std::string_view arguments) {
    Scanner scanner(arguments);
    for (bool in_option = false;; scanner.take_while(is_space)) {
        const std::string_view rest = scanner.rest(), word = scanner.take_word();
        const bool is_value = parse_float(word) || word == "on" || word == "off";
        if (scanner.at_end() || !(word.starts_with('-') || (in_option && is_value)))
            return rest;
        in_option = true;
    }
}

class Reader {
public:
    Reader(Host host, std::string_view path, bool y_up) : host_(host), path_(path), y_up_(y_up) {}

    Status read(const Statement& statement) {
        if (statement.keyword == "v")
            return position(statement);
        if (statement.keyword == "vt")
            return coordinate(statement);
        if (statement.keyword == "f")
            return face(statement);
        if (statement.keyword == "usemtl") {
            material_ = statement.rest;
            current_ = nullptr;
        } else if (statement.keyword == "mtllib") {
            libraries_.insert(statement.rest);
        }
        return {};
    }

    Result<ModelData> finish() {
        BW_CHECK(read_libraries());
        ModelData model;
        for (auto& [name, welded] : meshes_) {
            // A shader's name, as Radiant users write it, wins over the image that previews it.
            const std::string& image = images_[std::string(name)];
            std::vector<std::string>& names = welded.mesh.materials;
            names = shader_names_in(name);
            for (std::string& shader : shader_names_in(image))
                names.push_back(std::move(shader));
            names.push_back(image);
            names.emplace_back(name.empty() ? without_extension(path_) : name);
            model.meshes.push_back(std::move(welded.mesh));
        }
        return model;
    }

private:
    Status position(const Statement& statement) {
        const std::vector<std::string_view> words = statement.words();
        std::array<float, 3> place{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::optional<float> value = axis < words.size() ? parse_float(words[axis]) : std::nullopt;
            if (!value)
                return statement.error("A vertex needs three numbers.");
            place[axis] = *value;
        }
        positions_.push_back(y_up_ ? std::array{place[0], -place[2], place[1]} : place);
        return budget_.add_geometry(1, 0);
    }

    Status coordinate(const Statement& statement) {
        const std::vector<std::string_view> words = statement.words();
        if (words.empty())
            return statement.error("A texture coordinate needs a number.");
        // Exporters write "nan" for one that was never set.
        const auto number = [&](std::size_t i) {
            return i < words.size() ? parse_float(words[i]).value_or(0) : 0;
        };
        coordinates_.push_back({number(0), 1 - number(1)});
        return {};
    }

    /// The file counts from 1, or back from the latest.
    static std::optional<std::uint32_t> resolve(std::string_view word, std::size_t count) {
        const std::int64_t number = parse_number<std::int32_t>(word).value_or(0);
        const auto index =
            static_cast<std::size_t>(number < 0 ? static_cast<std::int64_t>(count) + number : number - 1);
        return index < count ? std::optional(static_cast<std::uint32_t>(index)) : std::nullopt;
    }

    Status face(const Statement& statement) {
        std::vector<std::pair<std::uint32_t, std::uint32_t>> corners;
        for (const std::string_view word : statement.words()) {
            const std::size_t slash = std::min(word.find('/'), word.size());
            const std::string_view tail = word.substr(std::min(slash + 1, word.size()));
            const std::string_view second = tail.substr(0, tail.find('/'));
            const auto vertex = resolve(word.substr(0, slash), positions_.size());
            const auto uv =
                second.empty() || coordinates_.empty() ? no_coordinate : resolve(second, coordinates_.size());
            if (!vertex || !uv)
                return statement.error("This face uses a vertex that does not come before it.");
            corners.emplace_back(*vertex, *uv);
        }
        if (corners.size() < 3)
            return statement.error("A face needs three vertices.");
        if (!current_) {
            if (!meshes_.contains(material_))
                BW_CHECK(budget_.add_mesh(0, 0));
            current_ = &meshes_[material_];
        }
        BW_CHECK(budget_.add_geometry(0, corners.size() - 2));
        for (std::size_t last = 2; last < corners.size(); ++last) {
            for (const auto& [vertex, uv] : {corners[0], corners[last], corners[last - 1]}) {
                const auto [x, y, z] = positions_[vertex];
                const auto [u, v] = uv == no_coordinate ? std::array<float, 2>{} : coordinates_[uv];
                current_->add_corner(vertex, uv, {{x, y, z}, {u, v}});
            }
        }
        return {};
    }

    Status read_libraries() {
        const std::string folder(folder_of(path_));
        std::set<std::string> paths;
        for (const std::string_view names : libraries_) {
            // One name with spaces in it, or several names.
            const bool is_one = host_.has_file(folder + std::string(names));
            for (const std::string_view name : is_one ? std::vector{names} : split(names))
                paths.insert(folder + std::string(name));
            if (paths.size() > most_libraries)
                return Error{"The model names more than " + std::to_string(most_libraries) + " MTL files."};
        }
        if (paths.empty())
            paths.insert(std::string(without_extension(path_)) + ".mtl");
        for (const std::string& path : paths) {
            if (host_.has_file(path))
                BW_CHECK(in_file(read_library(path), path));
        }
        return {};
    }

    Status read_library(const std::string& path) {
        BW_TRY(text, host_.read_file(path));
        BW_CHECK(expect_plain_text(as_bytes(text)));
        Scanner scanner(text);
        std::string* image = nullptr;
        while (!scanner.at_end()) {
            const Statement statement = next_statement(scanner);
            if (iequals(statement.keyword, "newmtl"))
                image = &images_[std::string(statement.rest)];
            else if (image && iequals(statement.keyword, "map_Kd"))
                *image = without_options(statement.rest);
        }
        return {};
    }

    Host host_;
    std::string_view path_;
    bool y_up_;
    std::vector<std::array<float, 3>> positions_;
    std::vector<std::array<float, 2>> coordinates_;
    std::map<std::string_view, WeldedMesh> meshes_; // By material.
    std::string_view material_;
    WeldedMesh* current_ = nullptr;
    std::set<std::string_view> libraries_;
    std::map<std::string, std::string> images_; // By material.
    ModelBudget budget_;
};

} // namespace

Result<bool> obj_is_y_up(Host host) {
    const std::string_view up = host.setting("up", "y");
    if (!iequals(up, "y") && !iequals(up, "z"))
        return Error{"The profile's \"up\" setting for OBJ files must be y or z."};
    return iequals(up, "y");
}

bool is_obj(Bytes file) {
    using namespace std::string_view_literals;
    constexpr std::size_t longest_heading = 65536;
    constexpr std::array keywords{"v"sv, "vt"sv, "vn"sv, "o"sv, "g"sv, "s"sv, "mtllib"sv, "usemtl"sv};
    const std::string_view text = as_text(file).substr(0, longest_heading);
    Scanner scanner(text);
    return std::count(keywords.begin(), keywords.end(), next_statement(scanner).keyword) != 0 ||
           text.starts_with("\xFF\xFE#\0"sv);
}

Result<ModelData> read_obj(Host host, const ModelRequest& request) {
    BW_CHECK(expect_plain_text(request.file));
    BW_TRY(y_up, obj_is_y_up(host));
    Reader reader(host, request.path, y_up);
    for (Scanner scanner(as_text(request.file)); !scanner.at_end();)
        BW_CHECK(reader.read(next_statement(scanner)));
    return reader.finish();
}

} // namespace bw
