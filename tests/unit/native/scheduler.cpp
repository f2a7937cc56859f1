#include <doctest/doctest.h>

#include <atomic>
#include <chrono>
#include <ctime>
#include <mutex>
#include <thread>

#include "unit/yield/parallel_scenarios.h"
#include "unit/yield/scenarios.h"
#include "workloads/yield/scheduler/fiber.h"
#include "workloads/yield/scheduler/remote_fence.h"
#include "workloads/yield/scheduler/stack_pool.h"

namespace twintick::test {
namespace {

class ScriptedFiber final : public ScriptedThread, private scheduler::Fiber {
 public:
  explicit ScriptedFiber(Script script) : script_(std::move(script)) { attach(stacks_.stack(0)); }
  scheduler::Thread& thread() override { return *this; }

 private:
  void run() override {
    for (Then next = script_(); next != Then::Finish; next = script_()) {
      switch_at_depth(next, 3);
    }
  }

  void switch_at_depth(Then next, int depth) {
    if (depth > 0) {
      switch_at_depth(next, depth - 1);
    } else if (next == Then::Yield) {
      yield();
    } else {
      park();
    }
  }

  Script script_;
  /// Enough for the sanitizers' frames.
  scheduler::StackPool stacks_{1, std::size_t{128} * 1024};
};

std::unique_ptr<ScriptedThread> make_fiber(Script script) {
  return std::make_unique<ScriptedFiber>(std::move(script));
}

/// Two fibers, then a coroutine, so that each kind follows each.
std::unique_ptr<ScriptedThread> make_either(Script script) {
  static int made = 0;
  return ++made % 3 == 0 ? make_coroutine(std::move(script)) : make_fiber(std::move(script));
}

template <typename Check>
void for_each_kind_and_size(Check check) {
  for (const auto& kind : {std::pair{"coroutines", &make_coroutine},
                           {"fibers", &make_fiber},
                           {"both", &make_either}}) {
    for (const std::size_t processors : {1, 2, 4}) {
      INFO(std::string(kind.first), " on ", processors, " processors");
      check(kind.second, processors);
    }
  }
}

}  // namespace

TEST_CASE("fibers take their turns first in, first out, also among coroutines") {
  CHECK(order_of_turns(make_fiber) == "abcacacc");
  CHECK(order_of_turns(make_either) == "abcacacc");
}

TEST_CASE("no thread starves") {
  for_each_kind_and_size([](MakeThread make, std::size_t processors) {
    const auto turns = yield_until_all_had(make, processors, 37, 500);
    CHECK(*std::min_element(turns.begin(), turns.end()) >= 500);
  });
}

TEST_CASE("no thread runs on two processors at once, and no turn is lost or doubled") {
  for_each_kind_and_size([](MakeThread make, std::size_t processors) {
    const Turmoil turmoil = stir(make, processors, 24, 2000);
    CHECK(turmoil.overlaps == 0);
    CHECK(turmoil.turns == 24 * 2000);
    CHECK(turmoil.yields_made == turmoil.yields_asked);
  });
}

TEST_CASE("no wake-up from another user thread is lost") {
  for_each_kind_and_size([](MakeThread make, std::size_t processors) {
    CHECK(pass_token(make, processors, 2, 200) == 400);
    CHECK(pass_token(make, processors, 9, 40) == 360);
  });
}

TEST_CASE("no wake-up from outside is lost, whether the processors are asleep or not") {
  for_each_kind_and_size([](MakeThread make, std::size_t processors) {
    CHECK(relay_from_outside(make, processors, 200) == 200);
  });
}

TEST_CASE("work that starts on one processor spreads evenly over all") {
  for_each_kind_and_size([](MakeThread make, std::size_t processors) {
    CHECK(spread_from_one_processor(make, processors, 40, 40 / processors - 1) == processors);
  });
}

TEST_CASE(
    "idle processors take the threads behind one that does not yield, even from their sleep") {
  for_each_kind_and_size([](MakeThread make, std::size_t processors) {
    CHECK(gather_on_every_processor(make, processors, false) == processors);
    CHECK(gather_on_every_processor(make, processors, true) == processors);
  });
}

TEST_CASE("busy processors take them too, whether their own threads yield or park") {
  for_each_kind_and_size([](MakeThread make, std::size_t processors) {
    if (processors > 1) {
      CHECK(lead_in_turn(make, processors, 9, 12) == 12);
      CHECK(rescue_by_parking_processors(make, processors, 12, 2000) == 0);
    }
  });
}

TEST_CASE("a semaphore lets one thread in at a time, on any number of processors") {
  for (const std::size_t processors : {1, 2, 4}) {
    CHECK(share_by_semaphore(processors, 8, 200) == 1600);
  }
}

TEST_CASE("newcomers end a solitude without losing a change of its owner's") {
  constexpr int changes = 2000;
  for (int attempt = 0; attempt < 50; ++attempt) {
    scheduler::Solitude solitude(false);
    std::mutex mutex;
    int count = 0;
    int alone = 0;
    const auto change = [&] {
      solitude.either(
          [&] {
            const int before = count;
            std::this_thread::yield();
            ++alone;
            return count = before + 1;
          },
          [&] {
            const std::lock_guard lock(mutex);
            return ++count;
          });
    };
    const auto change_often = [&] {
      for (int made = 0; made < changes; ++made) {
        change();
      }
    };
    change();
    CHECK(alone == (scheduler::has_remote_fence() ? 1 : 0));
    std::thread first(change_often);
    std::thread second(change_often);
    change_often();
    first.join();
    second.join();
    CHECK(count == 3 * changes + 1);
  }
}

TEST_CASE("idle processors sleep") {
  Stage stage(make_coroutine, 4);
  while (stage->sleeping_processors() < 3) {
    std::this_thread::yield();
  }
  const std::clock_t before = std::clock();
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  // Three that spun would use up to 300 ms.
  CHECK(std::clock() - before < CLOCKS_PER_SEC / 50);
  CHECK(stage->sleeping_processors() == 3);
}

}  // namespace twintick::test
