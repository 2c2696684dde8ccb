"""Predicts from a rankfit model file with NumPy alone. docs/model-file.md describes the arrays.

    from predict import Model
    Model("model.npz").predict("Rwanda", "1992")
"""

import math

import numpy as np

LINKS = {
    "identity": lambda x: x,
    "logistic": lambda x: (1 + math.tanh(x / 2)) / 2,
    "probit": lambda x: math.erfc(-x / math.sqrt(2)) / 2,
    "exponential": math.exp,
}
KIND_LINKS = {"number": "identity", "count": "exponential", "binary": "logistic"}


class Model:
    def __init__(self, path):
        with np.load(path) as archive:
            self.arrays = a = dict(archive)
        if a["format"] != "rankfit-model" or a["version"] > 2:
            raise ValueError(f"{path} is not a rankfit model of version 1 or 2")
        self.rows, self.cols = self._slots("row"), self._slots("col")
        self.table = a["version"] > 1 and bool(a["of_table"])
        # Each column's number of levels, and from that the place of its first level and of its first entry.
        levels = np.where(a["col_kind"] == "category", a["col_high"] + 1, 0) if self.table else np.zeros(len(self.cols))
        self.first_level = np.append(0, np.cumsum(levels)).astype(int)
        self.first_entry = np.append(0, np.cumsum(np.maximum(levels, 1))).astype(int)

    def _slots(self, axis):
        labels, index = self.arrays[axis + "_labels"], self.arrays[axis + "_index"]
        ids = labels[index] if labels.size else index + self.arrays[axis + "_first"]
        return {str(id): slot for slot, id in enumerate(ids)}

    def _column(self, j):
        """Returns a column's kind and limits."""
        a = self.arrays
        if a["version"] == 1 or (self.table and j is None):
            return "number", -math.inf, math.inf
        k = j if self.table else 0
        return str(a["col_kind"][k]), a["col_low"][k], a["col_high"][k]

    def _estimates(self, i, j):
        """Returns a cell's estimate before its limits: a number, a log, a chance, or a chance for each level."""
        a, kind = self.arrays, self._column(j)[0]
        u = a["left"].mean(axis=0) if i is None else a["left"][i]
        v = a["right"].mean(axis=0) if j is None else a["right"][j]
        if kind == "category":
            x = (a["right_entries"] if a["right_entries"].size else a["right"])[self._entries(j)] @ u
            x = np.exp(x - x.max()) / np.exp(x - x.max()).sum()
        elif kind == "log":
            x = np.array([u @ v])
        else:
            x = np.array([LINKS[KIND_LINKS[kind] if self.table else str(a["link"])](u @ v / a["link_scale"])])
        if a["version"] > 1 and a["corrections"].size and None not in (i, j):
            x += a["corrections"][i, self._entries(j)]
        return x

    def _entries(self, j):
        return slice(self.first_entry[j], self.first_entry[j + 1])

    def _value(self, j, x):
        kind, low, high = self._column(j)
        if kind == "binary":
            chance = min(max(x, 1e-15), 1 - 1e-15)
            return float(low + (high - low) * chance if self.table else chance)
        return float(min(max(math.exp(x) if kind == "log" else x, low), high))

    def _in_time(self, row, col):
        """Returns the estimate of a cell that belongs to a series, and otherwise None."""
        a = self.arrays
        if "time_of_rows" not in a:
            return None
        axis, moment, name, slots = ("row", row, col, self.cols) if a["time_of_rows"] else ("col", col, row, self.rows)
        labels = a[axis + "_labels"]
        ids = labels if labels.size else (np.arange(a[axis + "_count"]) + a[axis + "_first"]).astype(str)
        index = a["col_index" if axis == "row" else "row_index"][slots[name]] if name in slots else -1
        s, t = np.flatnonzero(a["series_index"] == index), a["time_step"][ids == moment]
        if not s.size or not t.size:
            return None
        kind, low, high, power, knee = (a["series_" + key][s[0]] for key in ("kind", "low", "high", "power", "knee"))
        x = a["series_centre"][s] + a["series_spread"][s] * a["time_estimate"][s, t[0]]
        if kind in ("binary", "category"):
            chances = np.clip(x, 0, 1)
            if kind == "binary":
                return float(low + (high - low) * chances[0])
            return str(a["levels"][self.first_level[slots[name]] + np.append(1 - chances.sum(), chances).argmax()])
        x = x + a["series_spread"][s] * math.sqrt(3 * min(a["time_variance"][s[0], t[0]], 1)) * np.array([-1, 0, 1])
        if power < 1:
            x = np.where(x > knee, knee * (((x / knee + 1) / 2) ** 2 if power else np.exp(x / knee - 1)), x)
        return float(np.clip(x @ [1 / 6, 2 / 3, 1 / 6], low, high))

    def predict(self, row, col):
        """Takes ids as text. An unknown one gets the mean of its factor's rows. A category gives its level's name."""
        if (value := self._in_time(row, col)) is not None:
            return value
        i, j = self.rows.get(row), self.cols.get(col)
        x = self._estimates(i, j)
        if self._column(j)[0] == "category":
            return str(self.arrays["levels"][self.first_level[j] + x.argmax()])
        return self._value(j, x[0])

    def interval(self, row, col, level):
        """For a model without time: known ids, numbers or logs, and a level of at most (n - 1) / (n + 1) for n quantiles."""
        a, i, j = self.arrays, self.rows[row], self.cols[col]
        width = a["row_scale"][i] * a["col_scale"][j] * math.sqrt(1 + a["row_doubt"][i] + a["col_doubt"][j])
        errors = a["noise_quantiles"]
        k = math.ceil((len(errors) + 1) * (1 + level) / 2)
        x = self._estimates(i, j)[0]
        return self._value(j, x + width * min(errors[-k], 0)), self._value(j, x + width * max(errors[k - 1], 0))
