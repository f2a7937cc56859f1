#include "model/json/number.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

// strtod follows the locale, and under wasm it costs 15 kB of long double arithmetic. This halves
// or doubles the decimal digits themselves, exactly, until their whole part is the significand.

namespace twintick::model {
namespace {

/// 0.DIGITS * 10^point, whose first digit is not 0.
class Digits {
 public:
  explicit Digits(std::string_view text) {
    const std::size_t end = std::min(text.find_first_of("eE"), text.size());
    bool whole = true;
    for (const char byte : text.substr(0, end)) {
      whole = whole && byte != '.';
      if (byte >= '0') {
        point_ += whole ? 1 : 0;
        push(static_cast<std::uint64_t>(byte - '0'));
      }
    }
    std::int64_t exponent = 0;
    for (const char byte : text.substr(end)) {
      if (byte >= '0' && byte <= '9') {
        exponent = std::min<std::int64_t>(exponent * 10 + (byte - '0'), 1'000'000'000'000);
      }
    }
    point_ += text.find('-', end) == std::string_view::npos ? exponent : -exponent;
  }

  double take_nearest() {
    if (count_ == 0 || point_ < -330) {
      return 0;
    }
    if (point_ > 310) {
      return HUGE_VAL;
    }
    if (point_ <= 15 && point_ >= count_) {
      return static_cast<double>(whole_part());
    }
    // From 10^17 to 10^19 the whole part has at least four bits to spare, and fits in 64.
    int exponent = 0;
    while (point_ < 18 || point_ > 19) {
      const auto bits = static_cast<int>(std::min<std::int64_t>(3 * std::abs(point_ - 18), 60));
      exponent += point_ < 18 ? -multiply(bits) : divide(bits);
    }
    return rounded(exponent);
  }

 private:
  /// No double, and no point halfway between two, has more than 768.
  static constexpr std::int64_t capacity = 800;
  /// What a multiplication may put in front.
  static constexpr std::int64_t carry_digits = 19;

  std::uint8_t& at(std::int64_t index) { return digits_[static_cast<std::size_t>(index)]; }

  void push(std::uint64_t digit) {
    if (count_ == 0 && digit == 0) {
      --point_;
    } else if (count_ < capacity) {
      at(count_++) = static_cast<std::uint8_t>(digit);
    } else {
      cut_off_ = cut_off_ || digit != 0;
    }
  }

  /// By 2^bits, which is returned.
  int multiply(int bits) {
    const std::int64_t length = count_ + carry_digits;
    std::uint64_t carry = 0;
    for (std::int64_t index = length - 1; index >= 0; --index, carry /= 10) {
      carry += index < carry_digits ? 0 : std::uint64_t{at(index - carry_digits)} << bits;
      at(index) = static_cast<std::uint8_t>(carry % 10);
    }
    point_ += carry_digits;
    count_ = 0;
    for (std::int64_t index = 0; index < length; ++index) {
      push(at(index));
    }
    return bits;
  }

  int divide(int bits) {
    const std::int64_t length = count_;
    std::uint64_t rest = 0;
    count_ = 0;
    for (std::int64_t index = 0; index < length || rest != 0; ++index) {
      rest = rest * 10 + (index < length ? at(index) : 0);
      push(rest >> bits);
      rest &= (std::uint64_t{1} << bits) - 1;
    }
    return bits;
  }

  std::uint64_t whole_part() {
    std::uint64_t whole = 0;
    for (std::int64_t index = 0; index < point_; ++index) {
      whole = whole * 10 + (index < count_ ? at(index) : 0);
    }
    return whole;
  }

  /// This times 2^exponent.
  double rounded(int exponent) {
    std::uint64_t significand = whole_part();
    bool beyond_half = cut_off_;
    for (std::int64_t index = point_; index < count_; ++index) {
      beyond_half = beyond_half || at(index) != 0;
    }
    bool half = false;
    for (; significand >= std::uint64_t{1} << 53U || exponent < -1074; ++exponent) {
      beyond_half = beyond_half || half;
      half = significand % 2 == 1;
      significand /= 2;
    }
    significand += half && (beyond_half || significand % 2 == 1) ? 1 : 0;
    return std::ldexp(static_cast<double>(significand), exponent);
  }

  /// Only the first `count_` are ever read.
  std::array<std::uint8_t, capacity + carry_digits> digits_;
  std::int64_t count_ = 0;
  std::int64_t point_ = 0;
  /// Digits past the capacity were not all 0.
  bool cut_off_ = false;
};

}  // namespace

double number_from(std::string_view text) {
  const double size = Digits(text).take_nearest();
  return text.starts_with('-') ? -size : size;
}

}  // namespace twintick::model
