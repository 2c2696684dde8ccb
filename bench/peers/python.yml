# The libraries that `bench/run backends --peers` times. docs/benchmarks.md says how to install and use them.
name: rankfit-peers
channels:
  - conda-forge
dependencies:
  - python=3.11
  - numpy
  - numba
  - jax
  - pytorch-cpu
