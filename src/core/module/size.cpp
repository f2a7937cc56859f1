// The reports of `twintick size`, for portable/core.js.

#include <emscripten/bind.h>

#include "core/module/attempt.h"
#include "core/module/core_fields.h"
#include "core/size/report/report.h"

namespace twintick::module {
namespace {

class Sizes {
 public:
  emscripten::val add(const std::string& shipment) {
    return attempt([&] { shipments_.push_back(model::from_text<size::Shipment>(shipment)); });
  }

  emscripten::val render(const std::string& request, const std::string& options_text) {
    return attempt([&] {
      const auto options = model::from_text<report::Options>(options_text);
      const report::Report report =
          size::render(size::account_for(shipments_, model::from_text<model::SizeRequest>(request),
                                         options.verbose),
                       options);
      return to_object({report.text, report.diagnostics,
                        report.failed ? options::exit_status::failed : options::exit_status::fine});
    });
  }

 private:
  std::vector<size::Shipment> shipments_;
};

std::uint32_t brotli_quality(double largest_file) {
  return size::brotli_quality(static_cast<size::Bytes>(largest_file));
}

EMSCRIPTEN_BINDINGS(size) {
  emscripten::function("brotliQuality", brotli_quality);
  emscripten::class_<Sizes>("Sizes")
      .constructor<>()
      .function("add", &Sizes::add)
      .function("render", &Sizes::render);
}

}  // namespace
}  // namespace twintick::module
