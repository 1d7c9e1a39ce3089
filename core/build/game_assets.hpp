#pragma once
#include "assets/game.hpp"

#include <bw/build.h>

namespace bw {

/// The bw_game_assets for calls into a build module. `game` outlives it.
class GameAssetTable {
public:
    explicit GameAssetTable(const Game& game);
    ~GameAssetTable();

    const bw_game_assets* get() const { return &table_; }

private:
    struct Store;
    std::unique_ptr<Store> store_;
    bw_game_assets table_;
};

} // namespace bw
