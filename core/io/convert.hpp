// Fitting a map into another format.
#pragma once
#include "document/edit.hpp"
#include "io/map_format.hpp"

namespace bw {

/// Something of one object that the new format cannot hold.
struct Loss {
    ObjectId object;
    std::string what;
};

/// Makes the map one of format `target`, keeping each corner's texture coordinate where that format can.
/// With `projection`, which the format must store, every face gets that one.
std::vector<Loss> convert_map(Edit& edit, const Game& game, const MapFormat& target,
                              std::optional<Projection> projection = {});

/// Where a format stores several projections, its compilers still expect one throughout a file: that of the
/// first face. None if there is no such choice, or no face has made it yet.
std::optional<Projection> chosen_projection(const Document& document, const MapFormat& format);

/// Lists each loss with its line in `file`: as warnings if they are `allowed`, and else as errors, and then
/// fails.
Status report_losses(const std::vector<Loss>& losses, const Document& original, const std::string& file,
                     bool allowed, Log& log);

} // namespace bw
