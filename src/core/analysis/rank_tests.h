#pragma once

#include <cstddef>
#include <vector>

// Exact tests that assume nothing about the shape of the noise.

namespace twintick::analysis {

/// Entry k is the chance that a count is at most k.
using Cumulative = std::vector<double>;

/// Of successes in `trials`. With a chance of one half it is the sign test's distribution.
Cumulative binomial(std::size_t trials, double chance = 0.5);

/// The most values on one side of `rank_sum`: the orderings of 64 can be counted in 64 bits.
inline constexpr std::size_t max_rank_sum_side = 32;

/// Of the pairs, out of `left` times `right`, in which the left value is the smaller, when both
/// sides come from one distribution.
Cumulative rank_sum(std::size_t left, std::size_t right);

/// How many counts, from 0 up, lie in a tail of at most `level`.
std::size_t tail_size(const Cumulative& distribution, double level);

/// Which hypotheses Holm's method rejects, with a chance of at most `level` that any is true.
std::vector<bool> holm(const std::vector<double>& p_values, double level);

}  // namespace twintick::analysis
