# The libraries that `bench/run backends --peers` times.
#   micromamba create --file bench/peers/python.yml
#   micromamba run --name rankfit-peers bench/run backends --quick --peers
name: rankfit-peers
channels:
  - conda-forge
dependencies:
  - python=3.11
  - numpy
  - numba
  - jax
  - pytorch-cpu
