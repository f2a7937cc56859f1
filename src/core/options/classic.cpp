#include "core/options/classic.h"

#include <utility>

namespace twintick::options::classic {
namespace {

std::vector<Program>& programs() {
  static std::vector<Program> linked;
  return linked;
}

}  // namespace

model::Plan raw_plan(std::vector<std::string> names, std::uint32_t samples,
                     std::uint64_t iterations) {
  model::Plan plan;
  plan.names = std::move(names);
  plan.rounds = 1;
  plan.procedure.raw = true;
  plan.procedure.samples = samples;
  plan.procedure.iterations = iterations;
  return plan;
}

bool add(Program program) {
  programs().push_back(std::move(program));
  return true;
}

const Program* find(const std::string& suite) {
  for (const Program& program : programs()) {
    if (program.suite == suite) {
      return &program;
    }
  }
  return nullptr;
}

}  // namespace twintick::options::classic
