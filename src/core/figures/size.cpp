// Collected by shell/bundle/code-size.js.

#include <algorithm>

#include "core/figures/figure.h"
#include "model/size_request.h"

namespace twintick::figures {
namespace {

constexpr Weighing by_shipped{
    "shipped_bytes", true, "on time and size",
    "Shipped is the module and its script, or the program and its libraries, with the runner; "
    "compressed is that under gzip. Code leaves out symbols, debugging information and padding.",
    "no larger, or as fast and clearly smaller."};
/// Before 0.3.0 a build measured no shipped size, and gave the others less those of an empty suite.
constexpr Weighing by_added_code{
    "code_bytes", false, "on time and code",
    "Code is what the suite adds to an empty one in the same build; compressed is that under gzip.",
    "has no more code."};

constexpr Check size_check{
    .concern = model::Concern::Size,
    .rose = "The compressed size grew by more than --size-margin",
    .unmade = "Sizes are not known on both sides, so they could not be checked",
    .lacking = "sizes are not known on both sides",
    .must_be_named = true};

bool is_whole(const model::Module& module) {
  return std::ranges::count(module.figures, by_shipped.figure, &model::BuildFigure::name) > 0;
}

std::vector<Reading> read_size(const Figure& figure, const Source& source) {
  // Beside whole sizes, one of the other kind would pass for a far smaller program.
  return is_whole(*source.module) == source.whole_sizes ? read_from_build(figure, source)
                                                        : std::vector<Reading>{};
}

std::vector<Reading> read_file_size(const Figure& /*figure*/, const Source& source) {
  const auto bytes = static_cast<double>(source.module->bytes);
  return bytes > 0 ? std::vector{Reading{{}, {bytes}}} : std::vector<Reading>{};
}

bool sizes_differ(const Reading& before, const Reading& after, const model::Comparison& /*terms*/) {
  return before.value && after.value && before.value != after.value;
}

bool exceeds_margin(const Reading& before, const Reading& after, const model::Comparison& terms) {
  const model::Policy& policy = terms.policy;
  const bool asked =
      policy.size_margin || std::ranges::count(policy.fail_on, size_check.concern) > 0;
  return asked && before.value && after.value &&
         model::grew_past(*before.value, *after.value, policy.size_margin.value_or(0));
}

}  // namespace

std::vector<Figure> size() {
  const auto sized = [](Figure figure) {
    figure.topic = "size";
    figure.unit = "B";
    figure.scope = Scope::Suite;
    return figure;
  };
  return {sized({.name = "code_bytes",
                 .title = "code",
                 .read = read_size,
                 .differs = sizes_differ,
                 .tabulates_change = true}),
          sized({.name = "shipped_bytes",
                 .title = "shipped",
                 .read = read_size,
                 .differs = sizes_differ}),
          sized({.name = "compressed_bytes",
                 .title = "compressed",
                 .read = read_size,
                 .differs = exceeds_margin,
                 .check = &size_check,
                 .tabulates_change = true}),
          sized({.name = "file_bytes",
                 .title = "whole file",
                 .read = read_file_size,
                 .part_of = "shipped_bytes"})};
}

const Weighing& weighing_of(const model::Results& results) {
  const bool whole = std::ranges::any_of(results.targets, [](const model::Target& target) {
    return std::ranges::any_of(target.modules, is_whole);
  });
  return whole ? by_shipped : by_added_code;
}

}  // namespace twintick::figures
