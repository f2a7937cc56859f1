#include "core/options/classic.h"

#include <utility>

namespace twintick::options::classic {
namespace {

std::vector<Program>& programs() {
  static std::vector<Program> linked;
  return linked;
}

}  // namespace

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
