// What the networks read of a cell from the 5x5 patch around it.
#pragma once

#include <span>

#include "matrix.hpp"
#include "terrain.hpp"

namespace proofsweeper::classic {

/// How many of a cell's traits come from its patch. The sketch adds the rest.
inline constexpr int kPatchTraits = 25;

/// The trait that is, roughly, the chance that the cell and one beside it hold one mine between
/// them with mines all around, so that no number can ever tell them apart.
inline constexpr int kTossTrait = 0;

/// Fills in the first traits of each cell.
void describe_patches(const Grid& grid, const Terrain& terrain, std::span<const Cell> cells,
                      std::span<Units> traits);

}  // namespace proofsweeper::classic
