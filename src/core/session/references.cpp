#include "core/session/references.h"

#include <set>
#include <utility>

#include "core/analysis/reference.h"
#include "core/session/ledger.h"

namespace twintick::session {
namespace {

analysis::References references_among(const std::vector<protocol::Listed>& rows,
                                      const model::Plan& plan) {
  std::vector<std::string_view> names;
  names.reserve(rows.size());
  for (const protocol::Listed& row : rows) {
    names.emplace_back(row.benchmark.name);
  }
  return analysis::find_references(names, plan.relative_to);
}

}  // namespace

Setup with_reference_columns(Setup setup) {
  if (!setup.plan.relative_to.empty() && setup.lockstep) {
    for (std::size_t column = 0, count = setup.columns.size(); column < count; ++column) {
      Column second = setup.columns[column];
      second.references_of = column;
      setup.columns.push_back(std::move(second));
    }
  }
  return setup;
}

Selector selector_with_references(const model::Plan& plan, std::vector<protocol::Listed> all) {
  const Selector selected = shard_selector(plan, all);
  std::erase_if(all, [](const protocol::Listed& listed) { return listed.hidden; });
  const analysis::References references = references_among(all, plan);
  if (!plan.relative_to.empty() && !plan.list && !all.empty() &&
      references == analysis::References(all.size())) {
    analysis::refuse_reference(plan.relative_to);
  }
  std::set<std::string> needed;
  for (std::size_t row = 0; row < all.size(); ++row) {
    if (const auto reference = references[row]; reference && selected(all[row])) {
      needed.insert(all[*reference].benchmark.name);
    }
  }
  return [selected, needed](const protocol::Listed& listed) {
    return selected(listed) || needed.contains(listed.benchmark.name);
  };
}

void Ledger::place_references(const Setup& setup) {
  const analysis::References references = references_among(rows_, setup.plan);
  for (std::size_t column = 0; column < setup.columns.size(); ++column) {
    const std::optional<std::size_t> own = setup.columns[column].references_of;
    for (std::size_t row = 0; own && row < rows_.size(); ++row) {
      const std::size_t reference = references[row].value_or(row);
      if (reference != row && entries_(row, *own).live()) {
        entries_(row, column) = entries_(reference, *own);
        entries_(row, *own).reference_column = column;
      }
    }
  }
}

}  // namespace twintick::session
