#include "cycles/vectors.hpp"

#include <cmath>
#include <numeric>

#include "support/support.hpp"

namespace peaks::test {
namespace {

std::vector<double> draw_doubles(std::size_t count) {
  std::vector<double> values(count);
  for (double& value : values) value = draw(-9999, 9999) / 137.0;
  return values;
}

TEST(VectorKernels, GiveTheBitsOfPlainLoops) {
  for_all(60, [] {
    const std::size_t count = draw(1, 70);
    const std::vector<double> part = draw_doubles(draw(2, 20));
    const std::vector<double> values = draw_doubles(count + part.size() + cycles::vector_padding);
    std::vector<double> scores(count);
    for (std::size_t shift = 0; shift < count; ++shift) {
      for (std::size_t i = 0; i < part.size(); ++i) {
        const volatile double product = part[i] * values[i + shift];  // never fused with the sum
        scores[shift] += product;
      }
    }
    std::vector<double> folded(part.size());
    std::vector<double> products = values;
    std::vector<double> sums = values;
    for (std::size_t i = 0; i < values.size(); ++i) {
      folded[i % part.size()] += values[i];
      products[i] *= part[i % part.size()];
      sums[i] += part[i % part.size()];
    }
    std::vector<double> powers = values;
    cycles::vector_ops(io::Kernel::scalar).exponentiate(powers);
    for (std::size_t i = 0; i < values.size(); ++i)
      EXPECT_NEAR(powers[i] / std::exp(values[i]), 1, 1e-6);

    const cycles::Derivatives overload =
        cycles::vector_ops(io::Kernel::scalar).overload(values, sums, 0.25, 3);
    double total = 0;
    cycles::vector_ops(io::Kernel::scalar).fold(values, {&total, 1});
    EXPECT_NEAR(total, std::accumulate(values.begin(), values.end(), 0.0), 1e-6);
    double slope = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      slope += std::max(0.75 * values[i] + 0.25 * sums[i] - 3, 0.0) * (sums[i] - values[i]);
    }
    EXPECT_NEAR(overload.slope, slope, 1e-6);

    for (const io::Kernel kernel : io::supported_kernels()) {
      const cycles::VectorOps& ops = cycles::vector_ops(kernel);
      std::vector<double> found(count + cycles::vector_padding);
      ops.correlate(values.data(), part, found.data(), count);
      found.resize(count);
      EXPECT_EQ(found, scores);
      found.resize(part.size());
      ops.fold(values, found);
      EXPECT_EQ(found, folded);
      ops.fold(values, std::span(found).first(1));
      EXPECT_EQ(found[0], total);
      EXPECT_EQ(ops.overload(values, sums, 0.25, 3), overload);
      ops.multiply_repeated(found = values, part);
      EXPECT_EQ(found, products);
      ops.add_repeated(found = values, part);
      EXPECT_EQ(found, sums);
      ops.exponentiate(found = values);
      EXPECT_EQ(found, powers);
    }
  });
}

}  // namespace
}  // namespace peaks::test
