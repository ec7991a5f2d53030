#include "cycles/scaling.hpp"

#include <algorithm>
#include <numeric>

#include "cycles/loads.hpp"

namespace peaks::cycles {
namespace {

using table::Decimal;
__extension__ using Wide = __int128;

Wide power_of_ten(int exponent) {
  return exponent == 0 ? 1 : 10 * power_of_ten(exponent - 1);
}

/// The least scale at which every load is whole, or else the finest that fits.
void choose_scale(const std::string& file, std::span<const Entry> entries, ItemTable& items) {
  constexpr Wide coarsest = 1'000'000;
  Wide total = 0;
  Wide scale = 1;
  for (std::size_t row = 0; row < entries.size(); ++row) {
    const Entry& entry = entries[row];
    Wide greatest = 0;
    for (const Decimal& amount : entry.amounts) {
      const Wide tens = power_of_ten(amount.decimals);
      greatest = std::max(greatest, (amount.units + tens - 1) / tens);
      if (amount.units == 0 || scale > max_total_load) continue;
      Wide needed = tens * entry.divisor();
      needed /= std::gcd(static_cast<std::int64_t>(needed % amount.units), amount.units);
      scale = needed > max_total_load ? needed
                                      : scale /
                                            std::gcd(static_cast<std::int64_t>(scale),
                                                     static_cast<std::int64_t>(needed)) *
                                            needed;
    }
    total += greatest * items.rows[row].copies;
    if (total > max_total_load / std::min(scale, coarsest))
      throw Error(file, entry.line,
                  "the quantities up to this row overflow exact arithmetic; use a larger unit");
  }
  items.exact = scale <= max_total_load / std::max<Wide>(total, 1);
  if (!items.exact) {
    for (scale = coarsest; 10 * scale * total <= max_total_load;) scale *= 10;
  }
  items.scale = static_cast<std::int64_t>(scale);
}

Profile profile_of(const Entry& entry, std::int64_t scale) {
  Levels units;
  for (const Decimal& amount : entry.amounts) {
    units.push_back(static_cast<std::int64_t>(Wide{amount.units} * scale /
                                              power_of_ten(amount.decimals) / entry.divisor()));
  }
  const std::int64_t period = entry.load.profile.period;
  return entry.form == Form::drain   ? Profile::drain(period, units[0])
         : entry.form == Form::fill  ? Profile::fill(period, units[0])
         : entry.form == Form::burst ? Profile::burst(period, entry.duration, units[0])
                                     : Profile::of(units);
}

}  // namespace

void add_scaled_loads(const std::string& file, std::span<const Entry> entries, ItemTable& items) {
  choose_scale(file, entries, items);
  for (std::size_t row = 0; row < entries.size(); ++row) {
    Load load = entries[row].load;
    load.profile = profile_of(entries[row], items.scale);
    items.loads.insert(items.loads.end(), items.rows[row].copies, load);
  }
}

}  // namespace peaks::cycles
