"""The peers' side of the benchmark.

Usage: peer.py WORK FILE DIM SETTINGS. FILE holds rows of DIM float64 features and a label, or
sparse rows in LIBSVM's format, and SETTINGS is JSON. Once ready it prints a line. For each line that
it then reads, it does the work once and prints the time and the answer as JSON.
"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import clarabel
import numpy as np
import sklearn
import threadpoolctl
from numpy.typing import NDArray
from scipy import sparse
from sklearn.datasets import load_svmlight_file
from sklearn.linear_model import Perceptron
from sklearn.svm import SVC

Array = NDArray[np.float64]
Outcome = tuple[float, list[float]]  # seconds, and the answer
Work = Callable[[], Outcome]

clock = time.perf_counter


def plane(model: Perceptron | SVC) -> list[float]:
    return [*model.coef_[0].tolist(), float(model.intercept_[0])]


def half_width(x: Array, y: Array, w: Array) -> list[float]:
    """Return what the normal w achieves with the best bias for it."""
    along = x @ w / np.linalg.norm(w)
    return [float(along[y > 0].min() - along[y < 0].max()) / 2]


def train(x: Array, y: Array, settings: dict[str, Any]) -> Work:
    bias = not settings["sparse"]  # on sparse rows, scikit-learn moves its bias by a hundredth of the step

    def work() -> Outcome:
        start = clock()
        model = Perceptron(shuffle=False, tol=None, max_iter=settings["epochs"], fit_intercept=bias).fit(x, y)
        return clock() - start, plane(model)

    return work


def trials(x: Array, y: Array, settings: dict[str, Any]) -> Work:
    """Make each run in one call, as a single pass over all its epochs laid end to end.

    The peer is told how many epochs each run needs, and is not timed while it shuffles.
    """
    runs = []
    for seed, epochs in enumerate(settings["epochs"]):
        source = np.random.RandomState(seed)
        rows = np.concatenate([source.permutation(len(y)) for _ in range(epochs)])
        runs.append((x[rows], y[rows]))

    def work() -> Outcome:
        start = clock()
        models = [Perceptron(shuffle=False, tol=None, max_iter=1).fit(*run) for run in runs]
        return clock() - start, [v for model in models for v in plane(model)]

    return work


def svc(x: Array, y: Array, _: dict[str, Any]) -> Work:
    def work() -> Outcome:
        start = clock()
        model = SVC(kernel="linear", C=1e10).fit(x, y)
        return clock() - start, half_width(x, y, sparse.csr_matrix(model.coef_).toarray()[0])

    return work


def interior_point(x: Array, y: Array, _: dict[str, Any]) -> Work:
    """Minimise |w|^2 subject to y(w.x + b) >= 1. Only Clarabel's call to solve is timed."""
    n, dim = x.shape
    quadratic = sparse.csc_matrix(np.diag([1.0] * dim + [0.0]))
    constraints = sparse.csc_matrix(-y[:, None] * np.column_stack([x, np.ones(n)]))
    options = clarabel.DefaultSettings()
    options.verbose, options.max_threads = False, 1
    cones = [clarabel.NonnegativeConeT(n)]

    def work() -> Outcome:
        solver = clarabel.DefaultSolver(quadratic, np.zeros(dim + 1), constraints, -np.ones(n), cones, options)
        start = clock()
        solution = solver.solve()
        return clock() - start, half_width(x, y, np.array(solution.x[:dim]))

    return work


def guarantee(x: Array, y: Array, settings: dict[str, Any]) -> Work:
    """Find the hinge bound as a cone program. Only Clarabel's call to solve is timed.

    With z = y(x, 1)/R, maximise k = sum(a) subject to |Z'a|^2 <= k and 0 <= a <= epochs. The variables are a/epochs.
    """
    n, dim = x.shape
    epochs = settings["epochs"]
    z = y[:, None] * np.column_stack([x, np.ones(n)])
    z /= np.linalg.norm(z, axis=1).max()
    size = np.sqrt(n / epochs)  # keeps the first two entries of the cone near each other in size
    half = np.full((2, n), 0.5 / (epochs * size))
    rows = [-sparse.identity(n), sparse.identity(n), -sparse.csc_matrix(np.vstack([half, z.T]))]
    limits = np.concatenate([np.zeros(n), np.ones(n), [size / 2, -size / 2], np.zeros(dim + 1)])
    constraints = sparse.csc_matrix(sparse.vstack(rows))
    options = clarabel.DefaultSettings()
    options.verbose, options.max_threads = False, 1
    cones = [clarabel.NonnegativeConeT(2 * n), clarabel.SecondOrderConeT(dim + 3)]

    def work() -> Outcome:
        solver = clarabel.DefaultSolver(sparse.csc_matrix((n, n)), -np.ones(n), constraints, limits, cones, options)
        start = clock()
        solution = solver.solve()
        return clock() - start, [-solution.obj_val * epochs]

    return work


def main() -> None:
    global clock
    name, path, dim, text = sys.argv[1:]
    settings = json.loads(text)
    if settings["cpu"]:
        clock = time.process_time

    # Novikoff checks a set when it is made, outside the timing, so the peers skip their checks too.
    sklearn.set_config(assume_finite=True, skip_parameter_validation=True)
    threadpoolctl.threadpool_limits(1)
    if settings["sparse"]:
        x, y = load_svmlight_file(path, n_features=int(dim), zero_based=False)
        x.indices, x.indptr = x.indices.astype(np.int32), x.indptr.astype(np.int32)
    else:
        rows = np.fromfile(path, dtype="<f8").reshape(-1, int(dim) + 1)
        x, y = np.ascontiguousarray(rows[:, :-1]), rows[:, -1].copy()
        del rows
    kinds = {"train": train, "trials": trials, "svc": svc, "clarabel": interior_point, "guarantee": guarantee}
    work = kinds[name](x, y, settings)

    kernels = {str(pool["architecture"]) for pool in threadpoolctl.threadpool_info() if "architecture" in pool}
    about = f"scikit-learn {sklearn.__version__}, Clarabel {clarabel.__version__}, NumPy {np.__version__}"
    print(json.dumps({"about": about + "".join(f", OpenBLAS for {k}" for k in sorted(kernels))}), flush=True)
    for _ in sys.stdin:
        seconds, answer = work()
        print(json.dumps({"seconds": seconds, "answer": answer}), flush=True)


if __name__ == "__main__":
    main()
