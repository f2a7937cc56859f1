#include "runner/measure/describe_exception.h"

#include <atomic>
#include <new>

namespace twintick::measure {
namespace {

/// Released when memory runs out, to leave room for saying so.
std::atomic<void*> reserve{::operator new (std::size_t{1} << 20U, std::nothrow)};

std::string uncaught(std::string_view what) {
  return std::string("uncaught exception: ").append(what);
}

}  // namespace

std::optional<std::string> exception_from(const std::function<void(State&)>& function, State& state,
                                          const Machine& machine) {
  try {
    function(state);
    return std::nullopt;
  } catch (const std::bad_alloc&) {
    ::operator delete(reserve.exchange(nullptr));
    return std::string("out of memory (std::bad_alloc)").append(machine.memory_remedy());
  } catch (const std::exception& error) {
    return uncaught(error.what());
  } catch (const std::string& text) {
    return uncaught(text);
  } catch (const char* text) {
    return uncaught(text == nullptr ? "" : text);
  } catch (...) {
    return "uncaught exception that is not a std::exception";
  }
}

}  // namespace twintick::measure
