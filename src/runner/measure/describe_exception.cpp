#include "runner/measure/describe_exception.h"

#include <atomic>
#include <cerrno>
#include <new>
#include <system_error>

namespace twintick::measure {
namespace {

/// Released when memory runs out, to leave room for saying so.
std::atomic<void*> reserve{::operator new (std::size_t{1} << 20U, std::nothrow)};

/// By number, since a comparison with std::errc would link the messages of all errors.
bool is_thread_failure(const std::system_error& error) {
  return error.code().value() == ENOTSUP || error.code().value() == EAGAIN;
}

std::string uncaught(std::string_view what, std::string_view remedy = {}) {
  return std::string("uncaught exception: ")
      .append(what)
      .append(remedy.empty() ? "" : "; ")
      .append(remedy);
}

}  // namespace

std::optional<std::string> exception_from(const std::function<void(State&)>& function, State& state,
                                          const Machine& machine) {
  try {
    function(state);
    return std::nullopt;
  } catch (const std::bad_alloc&) {
    ::operator delete(reserve.exchange(nullptr));
    return "out of memory (std::bad_alloc)";
  } catch (const std::system_error& error) {
    return uncaught(error.what(), is_thread_failure(error) ? machine.thread_remedy() : "");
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
