#include "kernels/lanes.hpp"

#include <atomic>

namespace ecsm {
namespace {

class LaneKernel final : public Kernel {
 public:
  LaneKernel(std::shared_ptr<Kernel> scalar, std::unique_ptr<LaneBatch> lanes)
      : Kernel(scalar->words), scalar_(std::move(scalar)), lanes_(std::move(lanes)) {}

  void multiply(std::span<Job> jobs) const override {
    while (jobs.size() >= fewest && !jobs[0].comb) {
      const std::span group = jobs.first(std::min(lane_count, jobs.size()));
      jobs = jobs.subspan(group.size());
      // Lanes do not look for Ctrl-C, and all take as long as the longest scalar.
      const auto is_short = [&](const Job& job) { return job.k.magnitude.size() <= words + 1; };
      if (!std::ranges::all_of(group, is_short)) {
        scalar_->multiply(group);
        continue;
      }
      lanes_->multiply(group, words);
      for (Job& job : group) {
        results_ += job.done;
        if (!job.done) scalar_->multiply({&job, 1});
      }
    }
    scalar_->multiply(jobs);
  }

  void sum(const Summands& summands, Outcome& total, std::size_t threads) const override {
    scalar_->sum(summands, total, threads);
  }

  void add(const Word* P, const Word* Q, bool subtracts, Outcome& total) const override {
    scalar_->add(P, Q, subtracts, total);
  }

  std::unique_ptr<Comb> comb(const Word* point, std::size_t bits, int width) const override {
    return scalar_->comb(point, bits, width);
  }

  std::size_t lane_results() const override { return results_; }

 private:
  static constexpr std::size_t fewest = 4;  // fewer jobs are faster one by one

  std::shared_ptr<Kernel> scalar_;
  std::unique_ptr<LaneBatch> lanes_;
  mutable std::atomic<std::size_t> results_ = 0;
};

}  // namespace

LaneBatch::~LaneBatch() = default;

std::shared_ptr<Kernel> with_lanes(std::shared_ptr<Kernel> kernel, const WeierstrassSpec& spec,
                                   LaneBatch* (*make)(const LaneCurve&)) {
  // On a small field too many lanes would fail.
  if (spec.modulus.size() < 2) return kernel;
  const auto padded = to_limbs<max_field_words>;
  const auto one = padded(Natural{1}), a = padded(spec.a);
  const auto scale = padded(spec.scale), shift = padded(spec.shift);
  std::unique_ptr<LaneBatch> lanes(make(
      {spec.modulus, bit_length(spec.modulus), one.data(), a.data(), scale.data(), shift.data()}));
  return lanes ? std::make_shared<LaneKernel>(std::move(kernel), std::move(lanes)) : kernel;
}

}  // namespace ecsm
