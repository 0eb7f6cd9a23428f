"""Independent checks of a solution, in 150-digit arithmetic. They share no code with the solver."""

from decimal import Decimal, localcontext

import numpy as np

exact = np.vectorize(lambda value: Decimal(float(value)), otypes=[object])


def kernel_column(kernel, x, z):
    if kernel.name == "rbf":
        squares = ((x - z) ** 2).sum(axis=1)
        return np.array([(-square / (2 * Decimal(kernel.width))).exp() for square in squares])
    products = (x * z).sum(axis=1)
    if kernel.name == "poly":
        return (products + Decimal(kernel.offset)) ** kernel.degree
    if kernel.name == "sigmoid":
        inner = Decimal(kernel.slope) * products + Decimal(kernel.offset)
        return np.array([1 - 2 / ((2 * min(t, Decimal(500))).exp() + 1) for t in inner])
    return products


def wishes(problem, beta, output, convert=np.asarray):
    """For each point, the least and the greatest b that its KKT condition allows."""
    y, low, high, epsilon, infinity = map(
        convert, (problem.y, problem.low, problem.high, problem.epsilon, np.inf)
    )
    least = np.where(beta < high, y - output - np.where(beta < 0, -epsilon, epsilon), -infinity)
    most = np.where(beta > low, y - output + np.where(beta > 0, -epsilon, epsilon), infinity)
    return least, most


def exact_output(solution):
    """Kβ for the solution's own β."""
    with localcontext(prec=150):
        x, beta = exact(solution.problem.x), exact(solution.coef)
        columns = (
            beta[i] * kernel_column(solution.problem.kernel, x, x[i]) for i in beta.nonzero()[0]
        )
        return sum(columns, 0 * beta).astype(float)


def kkt_violation(solution, f):
    """By how much the values f break the KKT conditions."""
    problem, beta = solution.problem, solution.coef
    assert np.all((problem.low <= beta) & (beta <= problem.high))
    assert abs(beta.sum()) <= 1e-9 * np.abs(beta).sum()
    least, most = wishes(problem, beta, f)
    return max(least.max(), -most.min(), 0)


def optimum(solution):
    """The true β and f of a convex problem, by an active-set method that starts at `solution`."""
    problem = solution.problem
    with localcontext(prec=150):
        x, low, high = exact(problem.x), exact(problem.low), exact(problem.high)
        beta, columns = exact(solution.coef), {}

        def column(i):
            if i not in columns:
                columns[i] = kernel_column(problem.kernel, x, x[i])
            return columns[i]

        # Each free β keeps its sign, and so stays between two walls.
        free = {i: beta[i] > 0 for i in beta.nonzero()[0] if low[i] < beta[i] < high[i]}
        for _turn in range(50 * len(beta)):
            output = sum((beta[i] * column(i) for i in beta.nonzero()[0]), 0 * beta)
            if free and not _descend(problem, beta, free, output, column):
                continue
            output = sum((beta[i] * column(i) for i in beta.nonzero()[0]), 0 * beta)
            least, most = wishes(problem, beta, output, exact)
            i, j = least.argmax(), most.argmin()
            if least[i] - most[j] <= Decimal("1e-45") * Decimal(np.abs(problem.y).max()):
                return beta.astype(float), (output + (least[i] + most[j]) / 2).astype(float)
            b = _b_from(problem, output, *next(iter(free.items()))) if free else most[j]
            if not free or b - most[j] > least[i] - b:
                free.setdefault(j, beta[j] > 0)
            if least[i] - b >= b - most[j]:
                free.setdefault(i, beta[i] >= 0)
    raise AssertionError("The reference solver did not finish.")


def _b_from(problem, output, i, positive):
    return Decimal(problem.y[i]) - output[i] - Decimal(problem.epsilon) * (1 if positive else -1)


def _descend(problem, beta, free, output, column):
    """Head for the optimum of the free β. Return whether no wall was in the way."""
    points = list(free)
    ridge = Decimal("1e-90") * (max(abs(column(i)[i]) for i in points) or 1)
    system = [
        [column(j)[i] + ridge * int(i == j) for j in points]
        + [Decimal(1), _b_from(problem, output, i, free[i])]
        for i in points
    ]
    system.append([Decimal(1)] * len(points) + [Decimal(0), -beta.sum()])
    changes = dict(zip(points, _gauss_jordan(np.array(system)), strict=False))
    fraction, blocked, wall = Decimal(1), None, None
    for i, change in changes.items():
        outer = problem.high[i] if free[i] else problem.low[i]
        limit = Decimal(outer if (change > 0) == free[i] else 0)
        if len(points) > 1 and change and (limit - beta[i]) / change < fraction:
            fraction, blocked, wall = (limit - beta[i]) / change, i, limit
    for i, change in changes.items():
        beta[i] += fraction * change
    if blocked is not None:
        beta[blocked] = wall
        del free[blocked]
    return blocked is None


def _gauss_jordan(system):
    for k in range(len(system)):
        pivot = k + np.abs(system[k:, k]).argmax()
        system[[k, pivot]] = system[[pivot, k]]
        row = system[k] / system[k, k]
        system = system - np.outer(system[:, k], row)
        system[k] = row
    return system[:, -1]
