#include "runner/platform/native/arm_processors.h"

#include <doctest/doctest.h>

namespace twintick::platform {
namespace {

TEST_CASE("an Arm processor is named, or else told apart by its codes") {
  CHECK(arm_processor_name("0x41", "0xd0c") == "Neoverse-N1");
  CHECK(arm_processor_name("0x61", "0xd0c") == "Arm part 0xd0c of implementer 0x61");
  CHECK(arm_processor_name("", "").empty());
}

}  // namespace
}  // namespace twintick::platform
