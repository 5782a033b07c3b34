#include "field/cpu.hpp"
#include "field/rows_portable.hpp"
#include "kernels/lanes.hpp"
#include "kernels/prime_kernels.hpp"

namespace ecsm {

std::shared_ptr<Kernel> prime_kernel(const WeierstrassSpec& spec, bool tuned) {
  std::shared_ptr<Kernel> kernel = tuned && assembly_path()
                                       ? assembly::prime_kernel(spec)
                                       : make_jacobian_kernel<portable::Rows, 3, 4, 6>(spec);
#if defined(__x86_64__)
  if (kernel && tuned && cpu_features().ifma) return with_lanes(kernel, spec, ifma::make_lanes);
#endif
  return kernel;
}

std::shared_ptr<Kernel> prime_kernel(const EdwardsSpec& spec, bool tuned) {
  if (tuned && assembly_path()) return assembly::prime_kernel(spec);
  return make_edwards_kernel<portable::Rows>(spec);
}

}  // namespace ecsm
