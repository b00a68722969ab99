#pragma once

#include "tileweld/analysis/problems/Problems.h"

namespace tileweld::problems {

/// One for each pair of floors that some of the targets cannot join.
std::vector<Problem> findOpenSeams(const Outlines& outlines, std::span<const EdgeLimit> targets);

} // namespace tileweld::problems
