import pytest

from .posed import POSED

EQUIVALENT = {"cluster_choice": ["np.sum → np.mean"]}  # a share ranks clusters as a count does
NEVER_NEGATIVE = {
    "paper_misprint": ["eta"],
    "majority_of_three": ["p"],
    "cluster_choice": ["labels", "errors"],
}

MENDED = "delta_w, delta_b1 = eta * e * x, -eta * e\n    delta_v, delta_b2 = eta * h * b, -eta * h"
CENTRE = "points[labels == chosen].mean(axis=0)"
FLAT = "0.5 * np.mean((y - y.mean()) ** 2)"

CHANGES_BY_SLOPES = """
def my_changes(x, y, w, b1, v, b2, eta):
    b = f(w * x - b1)
    y_hat = f(v * b - b2)
    outer = (y_hat - y) * y_hat * (1 - y_hat)
    inner = outer * v * b * (1 - b)
    return -eta * np.array([inner * x, -inner, outer * b, -outer])
"""
CHOICE_IN_LISTS = """
def my_choice(points, labels, errors):
    labels = list(labels)
    most = max(map(labels.count, labels))
    winner = next(c for _, c in sorted(zip(errors, labels)) if labels.count(c) == most)
    members = [point for point, c in zip(points, labels) if c == winner]
    return [sum(column) / most for column in zip(*members)]
"""
CHOICE_BY_COUNTS = """
def my_choice(points, labels, errors):
    sizes = np.bincount(labels)
    winner = labels[np.where(sizes[labels] == sizes.max(), errors, np.inf).argmin()]
    return points[labels == winner].sum(axis=0) / sizes.max()
"""
BINOMIAL = """
k = sp.Symbol("k")
my_majority = sp.Sum(sp.binomial(3, k) * p**k * (1 - p) ** (3 - k), (k, 2, 3))
"""


def changes(*signs):
    terms = ["eta * e * x", "eta * e", "eta * h * b", "eta * h"]
    return "delta_w, delta_b1, delta_v, delta_b2 = " + ", ".join(map(str.__add__, signs, terms))


ALSO_RIGHT = [
    ("paper_misprint", CHANGES_BY_SLOPES),
    ("majority_of_three", "my_majority = 3 * p**2 - 2 * p**3"),
    ("majority_of_three", "my_majority = 1 - (1 - p) ** 3 - 3 * p * (1 - p) ** 2"),
    ("majority_of_three", BINOMIAL),
    ("cluster_choice", CHOICE_IN_LISTS),
    ("cluster_choice", CHOICE_BY_COUNTS),
    ("flat_baseline", "my_flat_error = lambda y: y.var() / 2"),
    ("flat_baseline", "my_flat_error = lambda y: (y @ y / len(y) - np.mean(y) ** 2) / 2"),
]


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("paper_misprint", "eta * e * x", "0.5 * e * x"),
        ("paper_misprint", "eta * e * x", "eta * e * abs(x)"),
        ("paper_misprint", "(y - y_hat)", "(1 - y_hat)"),
        ("cluster_choice", "set(labels)", "set(labels) & {0, 1, 2, 3, 4}"),
        ("cluster_choice", CENTRE, f"{CENTRE}[:2]"),
        ("cluster_choice", "), -errors", ") - errors"),
        ("flat_baseline", "np.mean((y - y.mean()) ** 2)", "np.sum((y - y.mean()) ** 2) / 4"),
    ],
)
def test_an_answer_for_only_some_inputs_fails(name, right, wrong):
    verdict = POSED[name].verdict(POSED[name].solution.replace(right, wrong))
    assert verdict.status == "wrong", verdict


SPOILT = [
    ("paper_misprint", MENDED, changes(*"+++-"), "threshold's sign"),
    ("paper_misprint", MENDED, changes(*"-++-"), "delta_b1 was right"),
    ("paper_misprint", MENDED, changes(*"----"), "delta_v was right"),
    ("paper_misprint", MENDED, changes(*"--++"), "delta_b2 was right"),
    ("paper_misprint", MENDED, changes(*"++-+"), "h was right"),
    ("cluster_choice", "return np.sum", "return -np.sum", "smallest cluster"),
    ("cluster_choice", "np.sum(labels == c), ", "", "size comes first"),
    ("cluster_choice", ", -errors[labels == c].min()", "", "a tie goes"),
    ("cluster_choice", "-errors", "errors", "not the higher"),
    ("cluster_choice", ".min()", ".mean()", "not the mean"),
    ("cluster_choice", ".mean(axis=0)", "[errors[labels == chosen].argmin()]", "best member"),
    ("cluster_choice", "points[labels == chosen]", "points", "all the points"),
    ("cluster_choice", "axis=0", "", "axis=0"),
    ("cluster_choice", CENTRE, "chosen", "label"),
    ("majority_of_three", "p**3 + ", "", "all three"),
    ("majority_of_three", " + 3 * p**2 * (1 - p)", "", "two right"),
    ("majority_of_three", "p**3 + 3 * p**2 * (1 - p)", "1 - (1 - p) ** 3", "one right"),
    ("majority_of_three", "p**3 + 3", "1 - p**3 - 3", "majority is wrong"),
    ("majority_of_three", "3 * p**2", "p**2", "any one of the three"),
    ("majority_of_three", " * (1 - p)", "", "the third is wrong"),
    ("flat_baseline", "0.5 * ", "", "½"),
    ("flat_baseline", "np.mean", "np.sum", "not the sum"),
    ("flat_baseline", FLAT, "y.var(ddof=1) / 2", "one fewer"),
    ("flat_baseline", FLAT, "y.mean()", "return its E"),
    ("flat_baseline", FLAT, "y.std() / 2", "square root"),
    ("flat_baseline", "y.mean()", "0.5", "not 0.5"),
]
