// A map module in C++. See map.h for the records.
#pragma once
#include <bw/host.hpp>
#include <bw/map.h>

namespace bw {

/// Primitives being collected for a sink. The strings that its records point to are not owned.
struct PrimitiveBatch {
    std::vector<bw_primitive> primitives;
    std::vector<bw_face> faces;
    std::vector<bw_control_point> points;
    std::vector<bw_surface> surfaces;

    bw_primitive_batch records() const {
        return {primitives.data(), primitives.size(), faces.data(),    faces.size(),
                points.data(),     points.size(),     surfaces.data(), surfaces.size()};
    }

    /// Hands the batch over and empties it.
    Status send(const bw_primitive_sink& sink) {
        const bw_primitive_batch batch = records();
        const bool accepted = sink.add(sink.context, &batch);
        primitives.clear();
        faces.clear();
        points.clear();
        surfaces.clear();
        if (!accepted)
            return Error{"The receiver stopped the transfer."};
        return {};
    }
};

inline Status finish(const bw_map_sink& sink, const bw_map_outline& outline, std::string_view likely = {},
                     std::string_view possible = {}) {
    if (!sink.finish(sink.primitives.context, &outline, to_c(likely), to_c(possible)))
        return Error{"The receiver refused the map."};
    return {};
}

/// Calls `use`, which returns a Status, with a batch of the primitives that have these record numbers.
template <class Use>
Status fetch(const bw_map_source& map, std::span<const std::uint32_t> records, const Use& use) {
    struct Call {
        const Use& use;
        bw_error* error;
    };
    return checked([&](bw_error* error) {
        Call call{use, error};
        const bw_primitive_sink sink{&call, [](void* context, const bw_primitive_batch* batch) {
                                         const auto& state = *static_cast<Call*>(context);
                                         return guarded(state.error, [&] { return state.use(*batch); });
                                     }};
        return map.fetch(map.context, records.data(), records.size(), &sink);
    });
}

using MapRecognizer = bool (*)(Bytes file);
using MapReader = Status (*)(Host host, Bytes file, const bw_map_sink& sink);
using MapWriter = Status (*)(Host host, const bw_map_source& map, const bw_byte_sink& out);

namespace detail {

template <MapWriter Write>
inline constexpr decltype(bw_map_api::write) map_writer =
    [](const bw_host* host, const bw_map_source* map, const bw_byte_sink* out, bw_error* error) {
        return guarded(error, [&] { return Write(Host(host), *map, *out); });
    };
template <>
inline constexpr decltype(bw_map_api::write) map_writer<nullptr> = nullptr;

template <const bw_map_traits& Traits, MapRecognizer Recognizes, MapReader Read, MapWriter Write>
inline constexpr bw_map_api map_api{
    sizeof(bw_map_api), [](bw_bytes file) { return Recognizes(view(file)); },
    [](const bw_host* host, bw_bytes file, const bw_map_sink* sink, bw_error* error) {
        return guarded(error, [&] { return Read(Host(host), view(file), *sink); });
    },
    map_writer<Write>, &Traits};

} // namespace detail

template <const bw_map_traits& Traits, MapRecognizer Recognizes, MapReader Read, MapWriter Write = nullptr>
constexpr bw_row provide_map(const char* version) {
    return {BW_MAP_GUID, BW_MAP_INTERFACE, version, BW_MAP_REVISION,
            &detail::map_api<Traits, Recognizes, Read, Write>};
}

} // namespace bw
