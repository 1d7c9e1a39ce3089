#include "map_bench.hpp"

#include "geometry/projection.hpp"

#include <bw/kit/text.hpp>

#include <set>

namespace bw::test {
namespace {

std::string corpus_map(const std::string& name) {
    return must(read_file(shared_path("corpus/maps") / name));
}

std::vector<std::map<std::string, std::string>> corpus_rows(std::string_view prefix) {
    auto rows = read_table(shared_path("corpus/maps/expected.tsv"));
    std::erase_if(rows, [&](const auto& row) { return !row.at("file").starts_with(prefix); });
    REQUIRE_FALSE(rows.empty());
    return rows;
}

/// How many faces of `a` have none in `b` with the same texture, place and texture coordinates.
std::size_t unmatched_faces(const Document& a, const Document& b, double tolerance) {
    struct Sample {
        Vec3 center, normal;
        Vec2 texel;
    };
    const auto samples = [](const Document& map) {
        std::multimap<std::string, Sample> found;
        for (const ObjectId id : ids_of(map, Kind::brush)) {
            const Brush& brush = *map.brush(id);
            for (std::size_t i = 0; i < brush.faces().size(); ++i) {
                if (brush.loop(i).empty())
                    continue;
                Bounds box;
                for (const Vec3& corner : brush.polygon(i))
                    box.add(corner);
                const Face& face = brush.faces()[i];
                const std::string& name = face.surface->texture.text();
                found.emplace(name == "__TB_empty" ? "" : lower(name), // A .map's word for no texture.

                              Sample{box.center(), face.plane().normal,
                                     texture_map(*face.surface, face.plane(), Vec2(64)).at(box.center())});
            }
        }
        return found;
    };
    const auto wanted = samples(a), offered = samples(b);
    return static_cast<std::size_t>(std::count_if(wanted.begin(), wanted.end(), [&](const auto& face) {
        const auto [first, last] = offered.equal_range(face.first);
        return std::none_of(first, last, [&](const auto& other) {
            return near(face.second.center, other.second.center, tolerance) &&
                   near(face.second.normal, other.second.normal, tolerance) &&
                   near(face.second.texel, other.second.texel, 10 * tolerance);
        });
    }));
}

std::multiset<std::string> entity_keys(const Document& map) {
    std::multiset<std::string> found;
    for (const ObjectId id : ids_of(map, Kind::entity)) {
        for (const Pair& pair : map.node(id)->pairs) {
            if (!pair.bookkeeping && pair.key != "mapversion" && pair.key != "origin")
                found.insert(pair.key + "=" + pair.value);
        }
    }
    return found;
}

} // namespace

TEST_CASE("the corpus's RMF and JMF files have their counts, and survive RMF and Valve 220") {
    NEEDS_SHARED();
    MapBench bench;
    for (const auto& row : corpus_rows(GENERATE("rmf/", "jmf/"))) {
        CAPTURE(row.at("file"));
        const std::string bytes = corpus_map(row.at("file"));
        const Document map = bench.read(bytes);
        CHECK(map.format() == row.at("dialect"));
        CHECK(counts_text(map) ==
              row.at("entities") + " " + row.at("brushes") + " " + row.at("patches") + " " + row.at("faces"));

        const std::string saved = bench.saved(bench.converted(map, "rmf"));
        CHECK((saved == bytes) == bytes.starts_with(saved.substr(0, 7)));
        for (const Document& back :
             {bench.read(saved), bench.read(bench.saved(bench.converted(map, "hl")))}) {
            CHECK(unmatched_faces(map, back, 1e-3) == 0);
            CHECK(entity_keys(back) == entity_keys(map));
            CHECK(ids_of(back, Kind::group).size() == ids_of(map, Kind::group).size());
            CHECK(ids_of(back, Kind::layer).size() == ids_of(map, Kind::layer).size());
        }
        CHECK(bench.log.text == "");
    }
}

TEST_CASE("a JMF has the faces of the map that J.A.C.K. exported from it") {
    NEEDS_SHARED();
    MapBench bench;
    for (const auto& row : corpus_rows("jmf/twhl_")) {
        const std::string name = to_utf8(Path(row.at("file")).stem());
        CAPTURE(name);
        CHECK(unmatched_faces(bench.read(corpus_map(row.at("file"))),
                              bench.read(corpus_map("valve220-halflife/" + name + ".map")), 0.05) == 0);
    }
}

TEST_CASE("the 1.6 and 2.2 files of one cube have the same faces") {
    NEEDS_SHARED();
    MapBench bench;
    CHECK(unmatched_faces(bench.read(corpus_map("rmf/sledge_test-cube-1.6.rmf")),
                          bench.read(corpus_map("rmf/sledge_test-cube-2.2.rmf")), 0.01) == 0);
}

TEST_CASE("the corpus's small text maps convert to RMF and XMAP") {
    NEEDS_SHARED();
    MapBench bench;
    for (const auto& row : corpus_rows("")) {
        if (!row.at("file").ends_with(".map") || row.at("dialect") == "doom3" ||
            std::stoi(row.at("faces")) > 1500)
            continue;
        for (const char* format : {"rmf", "xmap"}) {
            CAPTURE(row.at("file"), format);
            const Document map = bench.converted(bench.read(corpus_map(row.at("file"))), format);
            const Document back = bench.read(bench.saved(map));
            CHECK(unmatched_faces(map, back, 0.05) == 0);
            CHECK(entity_keys(back) == entity_keys(map));
            CHECK(ids_of(back, Kind::patch).size() == ids_of(map, Kind::patch).size());
        }
    }
}

} // namespace bw::test
