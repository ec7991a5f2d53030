#include "cycles/part.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

namespace peaks::cycles {
namespace {

/// Values and shifts that a part may hold.
constexpr std::size_t max_part_size = 30'000'000;

Shape shape_of(const Levels& values) {
  Shape shape{values.size()};
  for (std::size_t age = 0; age < values.size(); ++age) {
    if (values[age] == 0) continue;
    if (age == 0 || values[age - 1] == 0) shape.runs.push_back({age, 0, shape.values.size()});
    ++shape.runs.back().length;
    shape.values.push_back(values[age]);
    shape.height = std::max(shape.height, values[age]);
    shape.mean += static_cast<double>(values[age]) / static_cast<double>(values.size());
  }
  return shape;
}

/// For each period, the part of it that another load shares. The rest of a load's age is free to
/// be its worst, whatever the others do.
std::map<std::int64_t, std::int64_t> shared_periods(std::span<const Load> loads,
                                                    std::span<const std::size_t> members,
                                                    bool has_horizon) {
  std::map<std::int64_t, std::int64_t> shared;
  for (const std::size_t member : members) {
    const std::int64_t period = loads[member].profile.period;
    shared[period] = has_horizon || shared.contains(period) ? period : 1;
  }
  for (auto& [period, part] : shared) {
    for (auto other = shared.begin(); other != shared.end() && part < period; ++other) {
      if (other->first != period) part = std::lcm(part, std::gcd(period, other->first));
    }
  }
  return shared;
}

std::vector<std::int32_t> distinct_shifts(const Load& load, std::int64_t period, bool keeps_all) {
  std::vector<std::int32_t> shifts;
  for (const ShiftRange& range : allowed_shifts(load)) {
    for (std::int64_t shift = range.least; shift <= range.most; ++shift)
      shifts.push_back(static_cast<std::int32_t>(shift));
  }
  if (keeps_all || shifts.back() - shifts.front() < period) return shifts;
  std::ranges::stable_sort(shifts, {},
                           [&](std::int32_t shift) { return std::abs(shift - load.today); });
  std::vector<bool> seen(period);
  std::erase_if(shifts, [&](std::int32_t shift) {
    const bool known = seen[wrapped(shift, period)];
    seen[wrapped(shift, period)] = true;
    return known;
  });
  std::ranges::sort(shifts);
  shifts.shrink_to_fit();
  return shifts;
}

/// Raises shifts until all links hold, which finds the least solution above `shifts` if there is
/// one. Otherwise returns a link that cannot be met.
std::optional<std::size_t> raise_to_links(const Part& part, Shifts& shifts) {
  for (bool raised = true; std::exchange(raised, false);) {
    for (std::size_t index = 0; index < part.links.size(); ++index) {
      const auto& [first, second, difference] = part.links[index];
      for (const auto& [item, least] : {std::pair(second, shifts[first] + difference.least),
                                        std::pair(first, shifts[second] - difference.most)}) {
        if (shifts[item] >= least) continue;
        const auto found = std::ranges::lower_bound(part.items[item].shifts, least);
        if (found == part.items[item].shifts.end()) return index;
        shifts[item] = *found;
        raised = true;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::span<double> ShiftScorer::score(const Shape& shape, std::span<const double> weights,
                                     std::span<const double> table, std::int64_t first,
                                     std::size_t count) {
  if (scores_.size() < count + vector_padding) scores_.resize(count + vector_padding);
  std::fill_n(scores_.begin(), count + vector_padding, 0);
  const std::size_t turn = wrapped(first, static_cast<std::int64_t>(shape.period));
  for (const Shape::Run& run : shape.runs) {
    std::size_t step = run.start + turn - (run.start + turn >= shape.period ? shape.period : 0);
    const double* window = &table[step];
    const std::size_t size = run.length + count;
    if (step + size + vector_padding > table.size()) {  // it wraps, so it is copied out straight
      if (window_.size() < size + vector_padding) window_.resize(size + vector_padding);
      for (std::size_t at = 0; at < size; step = 0) {
        const std::size_t taken = std::min(size - at, table.size() - step);
        std::copy_n(&table[step], taken, &window_[at]);
        at += taken;
      }
      window = window_.data();
    }
    ops_.correlate(window, weights.subspan(run.first_value, run.length), scores_.data(), count);
  }
  return std::span(scores_).first(count);
}

Part::Part(std::span<const Load> loads, std::span<const std::size_t> members,
           const StaggerOptions& options)
    : horizon(options.horizon), unit(0) {
  std::set<std::size_t> linked;
  for (const Link& link : options.links) linked.insert({link.first, link.second});
  const auto shared = shared_periods(loads, members, horizon.has_value());
  std::map<Profile, std::pair<std::size_t, std::int64_t>> known;  // its shape and its least value
  std::size_t size = 0;
  for (const std::size_t member : members) {
    const Load& load = loads[member];
    const std::int64_t period = shared.at(load.profile.period);
    const auto [entry, is_new] = known.try_emplace(load.profile, shapes.size(), 0);
    auto& [shape, least] = entry->second;
    if (is_new) {
      Levels values = values_of(load.profile);
      for (std::size_t age = period; age < values.size(); ++age)
        values[age % period] = std::max(values[age % period], values[age]);
      values.resize(period);
      least = std::ranges::min(values);
      for (std::int64_t& value : values) unit = std::gcd(unit, value -= least);
      shapes.push_back(shape_of(values));
    }
    floor += least;
    items.push_back(
        {member, shape, distinct_shifts(load, period, linked.contains(member)), load.today});
    size += items.back().shifts.size() + (is_new ? shapes.back().values.size() : 0);
    if (size > max_part_size)
      throw Error("too large to search: the items' periods add up to more than 15,000,000");
  }
  unit = std::max<std::int64_t>(unit, 1);
  for (Shape& shape : shapes) {
    for (std::int64_t& value : shape.values) value /= unit;
    shape.height /= unit;
    shape.mean /= static_cast<double>(unit);
  }
  std::ranges::stable_sort(items, std::greater(), [&](const Item& item) {
    const Shape& shape = shapes[item.shape];
    return std::pair(static_cast<double>(shape.height) * static_cast<double>(shape.values.size()),
                     item.shape);
  });
  tree = horizon ? CycleTree::over_steps(periods(), *horizon) : CycleTree::over_cycle(periods());

  std::map<std::size_t, std::size_t> item_of;
  Shifts lowest;
  for (const Item& item : items) {
    if (linked.contains(item.load)) item_of[item.load] = start.size();
    lowest.push_back(item.shifts[0]);
    start.push_back(std::ranges::min(
        item.shifts, {}, [&](std::int32_t shift) { return std::abs(shift - item.today); }));
  }
  std::vector<std::size_t> link_indexes;
  for (const Link& link : options.links) {
    if (!item_of.contains(link.first)) continue;
    link_indexes.push_back(&link - options.links.data());
    for (const std::size_t load : {link.first, link.second})
      items[item_of.at(load)].links.push_back(links.size());
    links.push_back({item_of.at(link.first), item_of.at(link.second), link.difference});
  }
  if (!raise_to_links(*this, start)) return;
  if (const auto unmet = raise_to_links(*this, lowest)) throw LinksUnmet(link_indexes[*unmet]);
  for (const auto& [load, item] : item_of) start[item] = lowest[item];
}

Part Part::averaged(std::int64_t length) const {
  Part coarse = *this;
  for (Shape& shape : coarse.shapes) {
    const std::size_t period = std::gcd(shape.period, length);
    const auto turns = static_cast<std::int64_t>(shape.period / period);
    Levels values(shape.period);
    shape.add_to<std::int64_t>(values, 0, 1);
    Levels means(period);
    Levels rests(period);  // apart, so that no sum overflows
    for (std::size_t age = 0; age < values.size(); ++age) {
      means[age % period] += values[age] / turns;
      rests[age % period] += values[age] % turns;
    }
    for (std::size_t age = 0; age < period; ++age) means[age] += rests[age] / turns;
    shape = shape_of(means);
  }
  coarse.links.clear();
  for (Item& item : coarse.items) {
    Load load{.today = item.shifts[0]};
    for (const std::int32_t shift : item.shifts) load.allowed.push_back({shift, shift});
    item.shifts =
        distinct_shifts(load, static_cast<std::int64_t>(coarse.shapes[item.shape].period), false);
    item.links.clear();
  }
  coarse.tree = CycleTree::over_cycle(coarse.periods());
  return coarse;
}

std::int64_t Part::peak_with(const Shifts& shifts) const {
  TreeLoad load(tree);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Shape& shape = shapes[items[i].shape];
    shape.add_to<std::int64_t>(load.own(tree.node_of(static_cast<std::int64_t>(shape.period))),
                               shifts[i], 1);
  }
  return load.find_peak();
}

std::vector<std::int64_t> Part::periods() const {
  std::set<std::int64_t> distinct;
  for (const Shape& shape : shapes) distinct.insert(static_cast<std::int64_t>(shape.period));
  return {distinct.begin(), distinct.end()};
}

ShiftRange Part::linked_range(std::size_t item, const Shifts& shifts) const {
  ShiftRange range{INT32_MIN, INT32_MAX};
  for (const std::size_t index : items[item].links) {
    const auto& [first, second, difference] = links[index];
    const bool follows = second == item;
    range.least = std::max(
        range.least, follows ? shifts[first] + difference.least : shifts[second] - difference.most);
    range.most = std::min(
        range.most, follows ? shifts[first] + difference.most : shifts[second] - difference.least);
  }
  return range;
}

std::vector<std::vector<std::size_t>> independent_parts(std::span<const Load> loads,
                                                        const StaggerOptions& options) {
  std::map<std::int64_t, std::int64_t> leaders;  // of periods and their prime factors
  const auto leader_of = [&](std::int64_t number) {
    while (leaders.try_emplace(number, number).first->second != number)
      number = leaders[number] = leaders[leaders[number]];
    return number;
  };
  const auto join = [&](std::int64_t a, std::int64_t b) { leaders[leader_of(a)] = leader_of(b); };
  std::set<std::int64_t> periods;
  for (const Load& load : loads) periods.insert(load.profile.period);
  for (const std::int64_t period : periods) {
    for (const std::size_t power : prime_powers_in(period))
      join(static_cast<std::int64_t>(power), period);
    if (options.horizon) join(period, 1);
  }
  for (const Link& link : options.links)
    join(loads[link.first].profile.period, loads[link.second].profile.period);
  std::map<std::int64_t, std::vector<std::size_t>> members;
  for (std::size_t i = 0; i < loads.size(); ++i)
    members[leader_of(loads[i].profile.period)].push_back(i);
  std::vector<std::vector<std::size_t>> parts;
  parts.reserve(members.size());
  for (auto& [leader, part] : members) parts.push_back(std::move(part));
  return parts;
}

}  // namespace peaks::cycles
