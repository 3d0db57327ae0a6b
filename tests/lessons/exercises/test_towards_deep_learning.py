NEVER_NEGATIVE = {
    "a chain of sigmoids": ["b", "n"],
    "slope of softplus": ["b"],
    "gathering speed": ["mu", "t"],
    "rates of a power": ["a"],
}
BY_A_LOOP = """
def my_u(change, mu, t):
    u = 0
    for _ in range(t):
        u = mu * u + change
    return u
"""
SPOILT = [
    ("a chain of sigmoids", "w * b", "b", "crosses a weight"),
    ("a chain of sigmoids", " * b * (1 - b)", "", "brings a slope"),
    ("a chain of sigmoids", "** n", "* n", "slopes multiply"),
    ("a chain of sigmoids", "b * (1 - b)", "0.25", "only where"),
    ("a chain of sigmoids", " ** n", "", "one step back"),
    ("slope of softplus", "1 - sp.exp(-b)", "sp.exp(b) / (1 + sp.exp(b))", "b is not z"),
    ("slope of softplus", "1 - ", "", "chain rule"),
    ("gathering speed", " * (1 - mu**t)", "", "the limit"),
    ("gathering speed", "mu**t", "mu ** (t + 1)", "one update too many"),
    ("gathering speed", "change * ", "mu * change * ", "added whole"),
    ("rates of a power", "by_a, by_c", "by_c, by_a", "for a first"),
    ("rates of a power", " * np.log(a)", "", "its own slope"),
    ("rates of a power", "(c - 1)", "c", "drops by one"),
    ("a shortcut", "r + w", "w", "second path"),
    ("a shortcut", "w @ e", "e @ w", "second index"),
    ("a shortcut", "w @ e", "w @ r", "tanh is missing"),
    ("a shortcut", "* r\n    return r + w @ e", "* (w @ r)\n    return r + e", "comes before"),
]
ALSO_RIGHT = [
    ("slope of softplus", "my_slope = (sp.exp(b) - 1) / sp.exp(b)"),
    ("gathering speed", BY_A_LOOP),
    ("rates of a power", "my_rates = lambda a, c: a**c * np.array([c / a, np.log(a)])"),
    ("a shortcut", "my_way_back = lambda b, w, t, r: r + r / np.cosh(b @ w - t) ** 2 @ w.T"),
]
