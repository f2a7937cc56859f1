#pragma once

#include "core/history/account.h"
#include "core/history/record_fields.h"
#include "core/history/search.h"
#include "core/module/core_fields.h"

// What the core module and JavaScript exchange about a history.

namespace twintick::model {

template <>
inline constexpr auto names<history::SearchStep::Action> = std::array{"build", "compare", "done"};

template <>
inline constexpr auto fields<history::SearchSetup> = [](auto& self, auto visit) {
  visit("commits", self.commits, required);
  visit("plan", self.plan, required);
  visit("targets", self.targets, required);
  visit("setup", self.setup, required);
  visit("shallow", self.shallow, required);
  visit("least_step", self.least_step, required);
  visit("created", self.created, required);
};

template <>
inline constexpr auto fields<history::SearchStep> = [](auto& self, auto visit) {
  visit("action", self.action);
  visit("old_commit", self.old_commit);
  visit("new_commit", self.new_commit);
  visit("plan", self.plan);
  visit("targets", self.targets);
  visit("text", self.text);
};

template <>
inline constexpr auto fields<history::Selection> = [](auto& self, auto visit) {
  visit("tip", self.tip);
  visit("filter", self.filter);
  visit("targets", self.targets);
  visit("least_step", self.least_step, required);
  visit("shallow", self.shallow);
};

}  // namespace twintick::model
