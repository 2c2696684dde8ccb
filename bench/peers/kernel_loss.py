"""The exact kernel loss and its gradient in Python's numerical libraries, on one thread.

    kernel_loss.py PEER RESIDUALS.npy BANDWIDTH ANSWER.json

`bench/run backends --peers` runs this once for each peer, and checks the answer against its own. With d = (r_i - r_j)/h,
K = exp(-d^2) and w_i = 1/sum_j K_ij, the loss is mean(log(m w)) and its gradient 2/(m h) sum_j d K (w_i + w_j).

Each peer takes the residuals and the bandwidth, and returns its description and a function that does the work.
"""

import json
import os
import sys
import time

# The libraries read these as they load. XLA has no such setting that holds, so the process also keeps to one core.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS"):
    os.environ[variable] = "1"
os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"
os.environ["JAX_PLATFORMS"] = "cpu"
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

FEWEST_CALLS = 3
LEAST_SECONDS = 1.0


def numpy_plain(r, h):
    import numpy as np

    def evaluate():
        x = r / h
        d = x[:, None] - x
        kernel = np.exp(-d * d)
        w = 1 / kernel.sum(axis=1)
        slopes = d * kernel
        return np.log(len(r) * w).mean(), (w * slopes.sum(axis=1) + slopes @ w) * 2 / (len(r) * h)

    return f"NumPy {np.__version__}, whole m × m arrays", evaluate


def numpy_blocks(r, h):
    import numpy as np

    m = len(r)
    rows = 16  # A block stays in the level 2 cache from one operation to the next.
    kernel = np.empty((m, m))

    def evaluate():
        x = (r - r.mean()) / h
        sums = np.empty(m)
        for start in range(0, m, rows):
            block = kernel[start : start + rows]
            np.subtract(x[start : start + rows, None], x, out=block)
            np.square(block, out=block)
            np.negative(block, out=block)
            np.exp(block, out=block)
            block.sum(axis=1, out=sums[start : start + rows])
        w = 1 / sums
        # With d = x_i - x_j multiplied out, the gradient is three products with K.
        of_x, of_w, of_xw = np.stack([x, w, x * w]) @ kernel
        return np.log(m * w).mean(), (x - w * of_x + x * of_w - of_xw) * 2 / (m * h)

    return f"NumPy {np.__version__}, tuned: blocks in place, one stored matrix", evaluate


def numba_plain(r, h):
    import numba
    import numpy as np

    @numba.njit(fastmath=True)
    def loops(x):
        m = len(x)
        w = np.empty(m)
        gradient = np.empty(m)
        for i in range(m):
            total = 0.0
            for j in range(m):
                total += np.exp(-((x[i] - x[j]) ** 2))
            w[i] = 1 / total
        for i in range(m):
            total = 0.0
            for j in range(m):
                d = x[i] - x[j]
                total += d * np.exp(-d * d) * (w[i] + w[j])
            gradient[i] = total
        return np.log(m * w).mean(), gradient * 2 / (m * h)

    return f"Numba {numba.__version__}, two double loops, fastmath", lambda: loops(r / h)


def numba_pairs(r, h):
    import numba
    import numpy as np

    m = len(r)
    pairs = np.empty(m * (m - 1) // 2)

    @numba.njit(fastmath=True)
    def loops(x, pairs):
        sums = np.ones(m)
        start = 0
        for i in range(m):
            row, later, their_sums = pairs[start : start + m - i - 1], x[i + 1 :], sums[i + 1 :]
            total = 0.0
            for j in range(len(row)):
                row[j] = np.exp(-((x[i] - later[j]) ** 2))
                total += row[j]
                their_sums[j] += row[j]
            sums[i] += total
            start += len(row)
        w = 1 / sums
        gradient = np.zeros(m)
        start = 0
        for i in range(m):
            row, later, their_w = pairs[start : start + m - i - 1], x[i + 1 :], w[i + 1 :]
            theirs = gradient[i + 1 :]
            total = 0.0
            for j in range(len(row)):
                term = (x[i] - later[j]) * row[j] * (w[i] + their_w[j])
                total += term
                theirs[j] -= term
            gradient[i] += total
            start += len(row)
        return np.log(m * w).mean(), gradient * 2 / (m * h)

    return f"Numba {numba.__version__}, tuned: one stored exp a pair", lambda: loops(r / h, pairs)


def jax_plain(r, h):
    import jax
    import jax.numpy as jnp

    jax.config.update("jax_enable_x64", True)

    def loss(residuals):
        x = residuals / h
        return -jnp.log(jnp.exp(-((x[:, None] - x) ** 2)).mean(axis=1)).mean()

    compiled = jax.jit(jax.value_and_grad(loss))
    residuals = jnp.asarray(r)
    return f"JAX {jax.__version__}, jit of value_and_grad", lambda: jax.block_until_ready(compiled(residuals))


def torch_plain(r, h):
    import torch

    torch.set_num_threads(1)
    residuals = torch.tensor(r, requires_grad=True)

    def evaluate():
        x = residuals / h
        loss = -torch.exp(-((x[:, None] - x) ** 2)).mean(dim=1).log().mean()
        return loss.item(), torch.autograd.grad(loss, residuals)[0]

    return f"PyTorch {torch.__version__}, autograd", evaluate


PEERS = {
    "numpy": numpy_plain,
    "numba": numba_plain,
    "jax": jax_plain,
    "torch": torch_plain,
    "numpy-blocks": numpy_blocks,
    "numba-pairs": numba_pairs,
}


def main(peer, residuals_file, bandwidth, answer_file):
    try:
        import numpy as np

        description, evaluate = PEERS[peer](np.load(residuals_file), float(bandwidth))
    except ModuleNotFoundError as missing:
        sys.exit(f"{sys.executable} lacks {missing.name}. Install bench/peers/python.yml, and name its Python with --python.")

    value, gradient = evaluate()  # The first call compiles, and is not timed.
    seconds = []
    while len(seconds) < FEWEST_CALLS or sum(seconds) < LEAST_SECONDS:
        start = time.perf_counter()
        evaluate()
        seconds.append(time.perf_counter() - start)

    answer = {"description": description, "seconds": seconds, "value": float(value), "gradient": gradient.tolist()}
    with open(answer_file, "w", encoding="utf-8") as out:
        json.dump(answer, out)


if __name__ == "__main__":
    if len(sys.argv) != 5 or sys.argv[1] not in PEERS:
        sys.exit(f"{__doc__}\nThe peers are {', '.join(PEERS)}.")
    main(*sys.argv[1:])
