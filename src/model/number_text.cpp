#include "model/number_text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>

// Digits come from Loitsch's Grisu2 ("Printing floating-point numbers quickly and accurately with
// integers", 2010). std::to_chars would add over 100 kB of tables to every wasm module.

#include "model/concat.h"

namespace twintick::model {
namespace {

/// 10^k for k = -300, -292, ... 324, rounded to 64 bits with the highest one set.
constexpr std::array<std::uint64_t, 79> powers_of_ten{
    0xAB70FE17C79AC6CA, 0xFF77B1FCBEBCDC4F, 0xBE5691EF416BD60C, 0x8DD01FAD907FFC3C,
    0xD3515C2831559A83, 0x9D71AC8FADA6C9B5, 0xEA9C227723EE8BCB, 0xAECC49914078536D,
    0x823C12795DB6CE57, 0xC21094364DFB5637, 0x9096EA6F3848984F, 0xD77485CB25823AC7,
    0xA086CFCD97BF97F4, 0xEF340A98172AACE5, 0xB23867FB2A35B28E, 0x84C8D4DFD2C63F3B,
    0xC5DD44271AD3CDBA, 0x936B9FCEBB25C996, 0xDBAC6C247D62A584, 0xA3AB66580D5FDAF6,
    0xF3E2F893DEC3F126, 0xB5B5ADA8AAFF80B8, 0x87625F056C7C4A8B, 0xC9BCFF6034C13053,
    0x964E858C91BA2655, 0xDFF9772470297EBD, 0xA6DFBD9FB8E5B88F, 0xF8A95FCF88747D94,
    0xB94470938FA89BCF, 0x8A08F0F8BF0F156B, 0xCDB02555653131B6, 0x993FE2C6D07B7FAC,
    0xE45C10C42A2B3B06, 0xAA242499697392D3, 0xFD87B5F28300CA0E, 0xBCE5086492111AEB,
    0x8CBCCC096F5088CC, 0xD1B71758E219652C, 0x9C40000000000000, 0xE8D4A51000000000,
    0xAD78EBC5AC620000, 0x813F3978F8940984, 0xC097CE7BC90715B3, 0x8F7E32CE7BEA5C70,
    0xD5D238A4ABE98068, 0x9F4F2726179A2245, 0xED63A231D4C4FB27, 0xB0DE65388CC8ADA8,
    0x83C7088E1AAB65DB, 0xC45D1DF942711D9A, 0x924D692CA61BE758, 0xDA01EE641A708DEA,
    0xA26DA3999AEF774A, 0xF209787BB47D6B85, 0xB454E4A179DD1877, 0x865B86925B9BC5C2,
    0xC83553C5C8965D3D, 0x952AB45CFA97A0B3, 0xDE469FBD99A05FE3, 0xA59BC234DB398C25,
    0xF6C69A72A3989F5C, 0xB7DCBF5354E9BECE, 0x88FCF317F22241E2, 0xCC20CE9BD35C78A5,
    0x98165AF37B2153DF, 0xE2A0B5DC971F303A, 0xA8D9D1535CE3B396, 0xFB9B7CD9A4A7443C,
    0xBB764C4CA7A44410, 0x8BAB8EEFB6409C1A, 0xD01FEF10A657842C, 0x9B10A4E5E9913129,
    0xE7109BFBA19C0C9D, 0xAC2820D9623BF429, 0x80444B5E7AA7CF85, 0xBF21E44003ACDD2D,
    0x8E679C2F5E44FF8F, 0xD433179D9C8CB841, 0x9E19DB92B4E31BA9};

/// digits * 10^exponent.
struct Decimal {
  std::uint64_t digits = 0;
  int exponent = 0;
};

/// A number, and the ends of the range that reads back as it. Each is to be taken times 2^exponent.
struct Neighbourhood {
  std::uint64_t low = 0;
  std::uint64_t value = 0;
  std::uint64_t high = 0;
  int exponent = 0;
};

Neighbourhood neighbourhood_of(double positive) {
  constexpr std::uint64_t hidden_bit = std::uint64_t{1} << 52U;
  const auto bits = std::bit_cast<std::uint64_t>(positive);
  const auto biased = static_cast<int>(bits / hidden_bit);
  const std::uint64_t quarters = 4 * (bits % hidden_bit + (biased > 0 ? hidden_bit : 0));
  // Below a power of two, doubles lie twice as close.
  const std::uint64_t below = bits % hidden_bit == 0 && biased > 1 ? 1 : 2;
  const int shift = std::countl_zero(quarters + 2);
  return {(quarters - below) << shift, quarters << shift, (quarters + 2) << shift,
          std::max(biased, 1) - 1077 - shift};
}

/// The upper half of the product, rounded.
std::uint64_t upper_product(std::uint64_t left, std::uint64_t right) {
  constexpr std::uint64_t half = std::uint64_t{1} << 32U;
  const std::uint64_t cross = (left / half) * (right % half);
  const std::uint64_t other_cross = (left % half) * (right / half);
  const std::uint64_t middle =
      (left % half) * (right % half) / half + cross % half + other_cross % half + half / 2;
  return (left / half) * (right / half) + cross / half + other_cross / half + middle / half;
}

/// Takes digits of the upper end until the rest is within the range, then steps towards the value.
Decimal digits_within(const Neighbourhood& range) {
  const std::uint64_t one = std::uint64_t{1} << -range.exponent;
  std::uint64_t width = range.high - range.low;
  std::uint64_t distance = range.high - range.value;
  Decimal decimal{range.high / one, 0};
  std::uint64_t rest = range.high % one;
  std::uint64_t step = one;
  while (decimal.digits >= 10 && rest + decimal.digits % 10 * step <= width) {
    rest += decimal.digits % 10 * step;
    step *= 10;
    decimal = {decimal.digits / 10, decimal.exponent + 1};
  }
  while (rest > width) {
    decimal = {decimal.digits * 10 + rest * 10 / one, decimal.exponent - 1};
    rest = rest * 10 % one;
    width *= 10;
    distance *= 10;
  }
  while (rest < distance && width - rest >= step &&
         (rest + step < distance || distance - rest > rest + step - distance)) {
    --decimal.digits;
    rest += step;
  }
  return decimal;
}

Decimal decimal_of(double positive) {
  const Neighbourhood exact = neighbourhood_of(positive);
  // The power of ten that leaves 32 to 60 bits after the point. The fractions are log10(2) and its
  // inverse.
  const int least = -61 - exact.exponent;
  const int index = (least * 78'913 / (1 << 18) + (least > 0 ? 1 : 0) + 307) / 8;
  const int power = index * 8 - 300;
  const std::uint64_t factor = powers_of_ten[static_cast<std::size_t>(index)];
  // The products may be off by one, so the range shrinks by that.
  Decimal decimal = digits_within(
      {upper_product(exact.low, factor) + 1, upper_product(exact.value, factor),
       upper_product(exact.high, factor) - 1, exact.exponent + (power * 1'741'647 >> 19) + 1});
  decimal.exponent -= power;
  return decimal;
}

/// Of a number that is either not whole or beyond 2^53.
std::string spelling_of(const Decimal& decimal) {
  const std::string text = number_text(decimal.digits);
  const std::string_view digits = text;
  const int point = static_cast<int>(digits.size()) + decimal.exponent;
  if (point > 0 && point <= 15) {
    const auto whole = static_cast<std::size_t>(point);
    return concat(digits.substr(0, whole), '.', digits.substr(whole));
  }
  if (point > -4 && point <= 0) {
    return concat(std::string_view("0.000", static_cast<std::size_t>(2 - point)), digits);
  }
  const int magnitude = std::abs(point - 1);
  return concat(digits.front(), digits.size() > 1 ? "." : "", digits.substr(1),
                point > 0 ? "e+" : "e-", magnitude < 10 ? "0" : "", magnitude);
}

}  // namespace

std::string whole_text(bool negative, std::uint64_t size) {
  std::array<char, 22> text{};
  std::size_t first = text.size() - 1;
  do {
    text[--first] = static_cast<char>('0' + size % 10);
    size /= 10;
  } while (size > 0);
  if (negative) {
    text[--first] = '-';
  }
  return &text[first];
}

std::string number_text(double value) {
  if (std::isnan(value)) {
    return "nan";
  }
  // Whole numbers get no ".0", so that a file reads the same after any JSON tool saved it.
  if (std::abs(value) <= 0x1p53 && value == std::floor(value)) {
    return number_text(static_cast<std::int64_t>(value));
  }
  return concat(value < 0 ? "-" : "",
                std::isinf(value) ? "inf" : spelling_of(decimal_of(std::abs(value))));
}

}  // namespace twintick::model
